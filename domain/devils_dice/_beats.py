"""The journal's ways of saying what happened. It takes each in turn, so a sentence is slow to come back.

`{who}` is a name or "them", so it is never the subject.
"""

_TEXT = """
face-danger:failure
You flinch at the wrong moment, and it all comes apart.
You are half a second late, and half a second is plenty.
It was a bad plan, and you carry it out badly.
Your luck picks this moment to step out for cigarettes.
You jump, and the other side is not where you left it.

face-danger:mixed
You pull it off, but not for free.
You make it, by about the width of a matchbook.
It works, in the ugliest way it could.
You get through, and leave something of yourself behind.
Close enough. The bill arrives right away.
You come out the other side, though not in one piece.

face-danger:success
You pull it off, and the next move is yours.
For once it goes just the way you pictured it.
You don't even spill your coffee.
It is over before the fear catches up with you.
Trouble reaches for you and closes on air.

stake-out:failure
You read it all wrong, or somebody was watching you.
Hours go by before you wonder who is staking out whom.
The ashtray fills up, and you have been watching the wrong door.
You see just what somebody wanted you to see.

stake-out:mixed
There's your opening, and it is closing fast.
You wait all night for a chance, and it lasts ten seconds.
Something moves. No time to finish the cigarette.
A gap shows in the routine, and it won't show twice.

stake-out:success
The waiting pays off, and you have the edge.
Everybody has a habit, and you sit there until you know theirs.
Three coffees in, somebody gets careless.
By the time the streetlights come on, you know the way in.

change-the-scene:failure
The place is nothing like you figured, and the door just shut behind you.
Getting in was easy. That should have told you something.
Two steps inside, you know that you have made a mistake.
The room was built for catching people like you.

change-the-scene:mixed
You're in, but something is off.
You get inside, and the hair on your neck stands up.
The place lets you in, the way a mouth would.
You arrive, though not as quietly as you'd like.

change-the-scene:success
You're in clean, and the room is yours.
You walk in as if you held the lease.
Nobody sees you arrive, and you like it that way.
A new room, and you have already counted its exits.

gather-information:failure
You turn over the wrong stone, and what's under it is bad news for you.
You ask one question too many, and the answer comes looking for you.
You dig, and hit something that digs back.
The truth turns up, and you liked it better missing.
All that you learn is how much trouble you are in.

gather-information:mixed
You learn something, and it makes the job messier.
You get an answer, with two more questions stapled to it.
There is a lead, and it runs somewhere you'd rather not go.
Half a story comes loose, and it is the worse half.
The piece fits, but it changes the picture.

gather-information:success
You find a solid lead, and you know where it points.
The right question, for once, in the right place.
It was there all along, for anyone stubborn enough to look.
One loose end, one good pull, and you have your answer.
The trail is warm again.

compel:failure
You get nowhere with {who}.
You make your pitch, and watch it die on the table.
Wrong words, wrong night, wrong audience.
The answer is no, and it has teeth.

compel:mixed
You get a yes out of {who}, with a string attached.
It's a deal, provided that you do something first.
Nothing in this town is free, and neither is this.
You shake on it, and count your fingers afterwards.

compel:success
You lean on {who}, and get what you came for.
You find the soft spot, and press.
It takes one look and about six words.
By the end, it even seems to have been their idea.

get-bloody:failure
You go for {who}, and meet the floor instead.
You swing at air, and now you are just where you were wanted.
It turns out that you are the one being taught a lesson.
Everything you try has been seen before.
The room tilts, and you lose count of the blows.

get-bloody:mixed
You trade blood with {who}, and the fight goes on.
You land a good one, and get a better one back.
Nobody is winning, but everybody is bleeding.
Furniture breaks. Neither side is done.
You rattle {who}, and pay for the privilege.
Another round, and you are both slower getting up.

get-bloody:success
You put {who} down, and the fight is over.
It ends fast, and you are the one still standing.
One opening is all you need.
When the noise stops, there is no fight left in {who}.
You fight dirty, and it works.

reflect:failure
The string leads somewhere ugly, and someone close to you is tangled in it.
You stare at the board until you see a face that you trusted.
The pattern comes clear, and you wish that it hadn't.

reflect:mixed
A piece falls into place, and it brings a new complication with it.
Near the bottom of the glass you see it, and what it will cost.
Two pins, one string, and a whole new problem.
It makes sense now, in a way that will keep you up.

reflect:success
A piece falls into place, and it matters.
Somewhere past midnight, the red string finally pulls tight.
You stop looking for it, and there it is.
The ice melts, the record ends, and you understand.

sign-a-contract:failure
The ink isn't dry and there is already an obstacle in your way.
You sign, and the trouble starts before you have capped the pen.
You should have read the back of the page.

sign-a-contract:mixed
You're on the job, with a pocket full of questions and nowhere obvious to start.
You put your name to it, knowing next to nothing.
You say yes. How is a problem for the morning.

sign-a-contract:success
You feel the old spark, and you know just where to start.
You sign, and you are already reaching for your coat.
It is your kind of job, and you know which door to knock on.

heart-to-heart:failure
You turn to {who} once too often. You get your help, and then the door closes for good.
There is help from {who}, and a goodbye that means it.

heart-to-heart:mixed
You turn to {who}, and get help through gritted teeth.
You get what you need from {who}, along with a long, cold look.
It is a bad hour to call on {who}, and you hear about it.

heart-to-heart:success
You turn to {who}, and get help with no questions asked.
You can always count on {who}, and tonight you do.
An hour with {who}, and you can stand up straight again.

heart-to-heart:critical
You turn to {who} for help, and it becomes the best night you've had in years.
You only meant to stop by for a minute. It is dawn when you leave {who}.

face-to-face:failure
It's just you and the mirror, and the reel runs out. There is nothing more to remember.

face-to-face:mixed
It's just you and the mirror. You scrape yourself off the floor, but the clock is ticking.
You hit bottom, and it holds. It won't hold again.

face-to-face:success
You'd rather not know what you did last night, but it worked.
You wake up somewhere strange, emptied out and almost clean.

face-to-face:critical
You look over the edge, and come back with a secret.
At the very bottom of the night, something tells you the truth.

critical
And that isn't all you come away with.
It goes better than you had any right to expect.
The night even throws in a tip.
You will be dining out on this one.

match:failure
Then it gets worse, in a way you never saw coming.
Somewhere the Devil laughs, and the floor drops another foot.
And that was only the half of it.

match:mixed
Then something strange walks in.
The lights flicker, and the night takes a turn.
It would be simple, if not for what happens next.

match:success
Then a twist hands you an opening.
And a door that you never noticed swings open.
Chance, or something wearing its coat, does you a favour.

match:critical
Then the whole city seems to lean your way.

bargain
Or so it would have gone. The Devil smiles, and you remember it differently.
No. You nod to the Devil, and he deals that moment again.
The Devil taps his ash, and the memory changes under you.
You could live with that, but the Devil has a better version for sale.
A little more of you goes on his tab, and it happens another way.

lose-health
You take the hit.
That one will be purple by morning.
Something in your side gives way.
You taste copper.
Your body keeps the receipt.

lose-soul
It shakes you.
Your hands won't hold a match steady.
You like people a little less after that.
Something in you goes quiet.

lose-gear
Something gets used up, broken or left behind.
Your pockets are lighter for it.
That was the last good one you had.
You'll miss that piece of kit.

lose-vices
There go the smokes and the flask.
The pack is empty sooner than it should be.
The bottle does not survive.

gain-resonance
Something from the other side gets into you.
The hum behind your teeth gets louder.
Your shadow is slow to follow you out.
Now you can hear the wallpaper.
The veil wears a little thinner.

lose-initiative
They have you on the ropes.
Your back finds the wall.
Now you are only trying to stay upright.

new-danger
Out of one jam and into the next.
And there is something worse round the corner.
So much for the upper hand.

short-stay
You'll be out of here before you're done.
You have minutes, and you needed an hour.

ambushed
You were expected, and not fondly.
Somebody has been keeping a chair warm for you.

accept
You take what you're given, and owe nothing.
It will have to do.

sign-contract
You promise a favour, and they do the thing properly.
You offer to make it up to them, and they have just the thing in mind.

night-out
You wake up almost human.

end-fight
You are out of the fight.
That is the end of the shooting, for now.
You leave the fight behind you.

ask
You ask the Devil. {said}
The Devil stirs his coffee. {said}
You can't recall, but he can. {said}
He rattles his dice. {said}
One more question across the table. {said}
He is only too glad to remind you. {said}

ask:match
And there is a twist in it.
He seems to find that one very funny.
It goes further than you think.

draw
The past comes knocking: {said}
Then something familiar turns up: {said}
It is a small city, after all: {said}

confession
Now you remember why you made the deal. {said} The Devil has stopped smiling.

contract:fulfilled
One job is done: {said}
You can cross this one off: {said}
Paid in full: {said}

contract:abandoned
You walk away from a job: {said}
This one goes in the drawer: {said}

contract:open
An old job won't stay buried: {said}
"""

BEATS = {beat: ways for beat, *ways in map(str.splitlines, _TEXT.strip().split("\n\n"))}
