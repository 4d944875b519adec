// Plays both games in a stock Firefox, and prints how each ended. Arguments: the program, and the server's URL.

import puppeteer from "puppeteer-core";

const [executablePath, url] = process.argv.slice(2);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  defaultViewport: { width: 1400, height: 850 },
});
try {
  const page = await browser.newPage();
  page.on("pageerror", (error) => console.log(`Error: ${error.message}`));
  const text = (selector) =>
    page
      .locator(selector)
      .map((element) => element.textContent)
      .wait();
  const type = (name, value) => page.locator(`[name="${name}"]`).fill(value);
  async function press(label, within = "") {
    await page.locator(`${within} button::-p-text(${JSON.stringify(label)})`).click();
    await page.waitForSelector("body:not(.busy)");
  }
  async function submit(within = ".menu") {
    await page.locator(`${within} form button.primary`).click();
    await page.waitForSelector(`${within} form`, { hidden: true });
    await page.waitForSelector("body:not(.busy)");
  }
  async function throwSixes() {
    await page.waitForSelector('dialog [name^="d6"]');
    for (const box of await page.$$('dialog [name^="d6"]')) await box.type("6");
    await submit("dialog");
  }

  await page.goto(`${url}/play`);
  await press("Sit down");
  for (let answered = 1; answered <= 8; answered++) {
    await page.locator('[data-key="answer 6"]').click();
    await page.waitForSelector(`body:not(.busy) .story li[data-seq]:nth-child(${answered + 1})`);
  }
  await press("Board");
  await press("Add a card");
  await type("name", "Mr. Pell");
  await submit("dialog");
  console.log(await text(".card h3"));
  await press("End the story");
  await type("reason", "For my sister");
  await submit();
  await page.locator(".check.real input").click();
  await page.locator('[data-key="face-danger"]').click();
  await throwSixes();
  console.log(await text(".fate"));

  await page.locator("a.sign").click();
  await press("Muster a Legion");
  await press("Add a character", ".sheet");
  await type("name", "Vey");
  await submit("dialog");
  await press("Declare");
  await type("goal", "Hold the line");
  await submit();
  await press("Judge it");
  await submit();
  await page.locator(".check.real input").click();
  await press("Roll it");
  await page.locator(".menu form button.primary").click();
  await throwSixes();
  console.log(await text(".story li:last-child .stamp"));
} finally {
  await browser.close();
}
