"""The journal's ways of saying what happened. It takes each in turn, so a sentence is slow to come back.

Kassandra says them, and each states only what the dice settled: where she is and what she carries are the player's to
tell. `{who}` is a name or "them", so it is never the subject.
"""

_TEXT = """
face-danger:failure
I get it wrong, and it all comes apart.
I am half a second late, and half a second is plenty.
It is a bad plan, and I carry it out badly.
My luck picks this moment to step out.
I take the chance, and it isn't there.

face-danger:mixed
I pull it off, but not for free.
I make it, by about the width of a matchbook.
It works, in the ugliest way it could.
I get through, and there is something to pay.
Close enough. The bill arrives right away.
It is no clean job, but it gets done.

face-danger:success
I pull it off, and the next move is mine.
For once it goes just the way I pictured it.
I make it look easy.
It is over before the fear catches up with me.
Trouble reaches for me and closes on air.

stake-out:failure
I read it all wrong.
I watch for a long time, and it does me no good.
All that waiting, and I come off the worse for it.
I look hard, and miss the one thing that matters.

stake-out:mixed
There's my opening, and it is closing fast.
I wait for a chance, and get a short one.
It is now or never.
A gap shows, and it won't show twice.

stake-out:success
The waiting pays off, and I have the edge.
I keep watching until I know what I need to.
Patience is cheap, and this time it buys something.
By the time I move, I have the measure of it.

change-the-scene:failure
The place is nothing like I figured.
I get there, and wish that I hadn't.
Two steps in, I know that I have made a mistake.
I was wrong about this place.

change-the-scene:mixed
I'm in, but something is off.
I get there, and the hair on my neck stands up.
The place lets me in, the way a mouth would.
I arrive, though not on the terms I'd like.

change-the-scene:success
I'm in clean, and the next move is mine.
I walk in as if I held the lease.
I get there with no trouble, and I like it that way.
A new place, and I have the upper hand in it.

gather-information:failure
I turn over the wrong stone, and what's under it is bad news for me.
I go looking for answers, and find trouble.
I dig, and hit something that digs back.
The truth turns up, and I liked it better missing.
All that I learn is how much trouble I am in.

gather-information:mixed
I learn something, and it makes the job messier.
I get an answer, with two more questions stapled to it.
There is a lead, and it runs somewhere I'd rather not go.
Half a story comes loose, and it is the worse half.
The piece fits, but it changes the picture.

gather-information:success
I find a solid lead, and I know where it points.
The right question, for once, in the right place.
It was there all along, for anyone stubborn enough to look.
One loose end, one good pull, and I have my answer.
The trail is warm.

compel:failure
I get nowhere with {who}.
I make my pitch, and watch it die.
Wrong words, wrong audience.
The answer is no, and it has teeth.

compel:mixed
I get a yes out of {who}, with a string attached.
It's a deal, provided that I do something in return.
Nothing in this town is free, and neither is this.
I get my way, and count my fingers afterwards.

compel:success
I work on {who}, and get what I came for.
I find the soft spot, and press.
It takes less than I expected.
By the end, it even seems to have been their idea.

get-bloody:failure
I go for {who}, and come off worse.
I miss, and now I am just where I was wanted.
It turns out that I am the one being taught a lesson.
Everything I try has been seen before.
The fight turns against me.

get-bloody:mixed
I trade blows with {who}, and the fight goes on.
I land a good one, and it costs me.
Nobody is winning yet.
Neither side is done.
I rattle {who}, and pay for the privilege.
Another round, and nothing is settled.

get-bloody:success
I put {who} down, and the fight is over.
It ends, and I am the one still standing.
One opening is all I need.
When I am through, there is no fight left in {who}.
I finish it.

reflect:failure
The string leads somewhere ugly, and someone close to me is tangled in it.
I think it through, and don't like where it ends.
The pattern comes clear, and I wish that it hadn't.

reflect:mixed
A piece falls into place, and it brings a new complication with it.
At last I see it, and what it will cost.
Two pins, one string, and a whole new problem.
It makes sense now, in a way that will keep me up.

reflect:success
A piece falls into place, and it matters.
The red string finally pulls tight.
I stop looking for it, and there it is.
I go over it once more, and I understand.

sign-a-contract:failure
The ink isn't dry and there is already an obstacle in my way.
I say yes, and the trouble starts at once.
I should have asked more questions first.

sign-a-contract:mixed
I'm in, with a pocket full of questions and nowhere obvious to start.
I put my name to it, knowing next to nothing.
I say yes. How is a problem for later.

sign-a-contract:success
I feel the old spark, and I know just where to start.
I take it on, and I can already see the first step.
It is my kind of job, and I know which door to knock on.

heart-to-heart:failure
I turn to {who} once too often. I get my help, and then the door closes for good.
There is help from {who}, and a goodbye that means it.

heart-to-heart:mixed
I turn to {who}, and get help through gritted teeth.
I get some of what I need from {who}, and no warmth with it.
It is a bad time to call on {who}, and I hear about it.

heart-to-heart:success
I turn to {who}, and get help with no questions asked.
I can count on {who}, and this time I do.
A while with {who}, and I can stand up straight again.

heart-to-heart:critical
I turn to {who} for help, and it does me more good than anything has in years.
I only meant to stop by for a minute. I am in no hurry to leave {who}.

face-to-face:failure
It's just me and the mirror, and the reel runs out. There is nothing more to remember.

face-to-face:mixed
It's just me and the mirror. I pull myself together, but the clock is ticking.
I hit bottom, and it holds. It won't hold again.

face-to-face:success
I'd rather not know what I did to get through it, but it worked.
I come out the far side of it, emptied and almost clean.

face-to-face:critical
I look over the edge, and come back with a secret.
At the very bottom, something tells me the truth.

critical
And that isn't all I come away with.
It goes better than I had any right to expect.
Luck even throws in a tip.
I will be dining out on this one.

match:failure
Then it gets worse, in a way I never saw coming.
Somewhere the Devil laughs, and the floor drops another foot.
And that is only the half of it.

match:mixed
Then something strange complicates it.
Then things take an odd turn.
It would be simple, if not for what happens next.

match:success
Then a twist hands me an opening.
And a chance that I never looked for comes my way.
Luck, or something wearing its coat, does me a favour.

match:critical
Then the whole city seems to lean my way.

bargain
Or so it would have gone. The Devil smiles, and I remember it differently.
No. I nod to the Devil, and he deals that moment again.
The Devil names his price, and the memory changes under me.
I could live with that, but the Devil has a better version for sale.
A little more of me goes on his tab, and it happens another way.

lose-health
I get hurt.
I pay for it in pain.
I am the worse for wear.
My body keeps the receipt.

lose-soul
It shakes me.
It takes some of my nerve.
I like people a little less after that.
Something in me goes quiet.

lose-gear
It costs me some of my kit.
My pockets are lighter for it.
I have less to work with now.

lose-vices
It eats into my vices.
I have fewer comforts left.
My bad habits go on short rations.

gain-resonance
Something from the other side gets into me.
The strangeness in my blood gets louder.
I am a little less of this world.
The veil wears a little thinner.

lose-initiative
They have me on the ropes.
I lose the upper hand.
Now I am only trying to stay in it.

new-danger
Out of one jam and into the next.
And there is something worse round the corner.
So much for the upper hand.

short-stay
I'll have to leave before I'm done.
I have less time here than I need.

ambushed
I was expected, and not fondly.
Somebody knew that I was coming.

accept
I take what I'm given, and owe nothing.
It will have to do.

sign-contract
I promise a favour, and they do the thing properly.
I offer to make it up to them, and they have just the thing in mind.

night-out
I feel almost human.

end-fight
I am out of the fight.
That is the end of the fighting, for now.
I leave the fight behind me.

ask
I ask the Devil. {said}
I put it to the Devil. {said}
I can't recall, but the Devil can. {said}
The Devil rattles his dice. {said}
One more question across the table. {said}
The Devil is only too glad to remind me. {said}

ask:match
And there is a twist in it.
He seems to find that one very funny.
It goes further than I think.

draw
The past comes knocking: {said}
Then something familiar turns up: {said}
It is a small city, after all: {said}

confession
Now I remember why I made the deal. {said} The Devil has stopped smiling.

contract:fulfilled
One job is done: {said}
I can cross this one off: {said}
That closes a job: {said}

contract:abandoned
I walk away from a job: {said}
This one goes in the drawer: {said}

contract:open
An old job won't stay buried: {said}
"""

PHRASES = {beat: ways for beat, *ways in map(str.splitlines, _TEXT.strip().split("\n\n"))}
