//! English.

use super::cue::Cue::*;
use super::table::LanguageTable;

pub(super) const TABLE: LanguageTable = LanguageTable {
    stop_words: "a about above actually after again all already also am an and another any anything are arent as at back \
        be because been before being below between bit both but by can cant could couldnt did didnt do does doesnt doing \
        done dont down each either else even ever every everything few for from get gets getting give go goes going gone \
        good got great had has hasnt have havent having he her here heres hes him his hmm how however i id if ill im in \
        instead into is isnt it itll its ive just kind know last let lets like little lol look looks lot make makes many \
        may maybe me mean might mine more most much must my myself need needs never new next no nor not nothing now of off \
        oh ok okay on once one ones only or other others our out over own per please pls pretty probably put quite rather \
        really right said same say says see seems shall she shes should shouldnt since so some something still such sure \
        take tell than thank thanks that thats the their them then there theres these they theyre thing things think this \
        those though through thx to too two under until up us use used uses using very via want wants was wasnt way we \
        well were weve what whats when where whether which while who why will with within without wont would wouldnt yeah \
        yep yes yet you youd youll your youre youve always alright three first second",
    fillers: "ok okay oh ah ugh hmm um well so and but also then just please pls plz now right alright btw hey god lol \
        ooh cool actually",
    phrases: &[
        (
            Neutral,
            "dont worry, dont know, dont think, dont see, dont get, dont understand, dont mind, dont care, \
             dont have, dont remember, dont seem, dont work, never mind, never seen, never heard, \
             never been, have never, ive never, no idea, no problem, no worries, no rush, no clue, \
             no wonder, no way, not sure why, as always, it always, is always, at all, all good, \
             all right, thats all, all set, after all, all day, any idea*, any chance, any news, any luck, \
             any time, anything else, not only, must be a, must have, should be fine, should work, \
             should now, id like, i would like, at least it, no error*, no issue*, no failure*, 0 error*, \
             0 fail*, without error*, error handling, error message*, cant wait, still work*, still pass*, \
             still there, still the same, next to, next week, next month, next year, next time you see, \
             left side, on the left, nothing left, nothing pending, nothing else, nothing to do, \
             well done, if needed, as needed, no need to worry, keep getting, keeps, keep going, \
             keep it up, for example, im not, i am not, i cant, not bad, why not, or not, my bad, my god, \
             my guess, right now",
        ),
        (
            Yes,
            "^yes, ^yeah, ^yea, ^yep, ^yup, ^ya$, ^y$, ^sure$, ^ok$, ^okay$, ^k$, ^fine$, ^go$, ^go on$, \
             ^do it, ^do that, ^go ahead, ^go for it, ^please$, ^pls$, ^please do, ^sounds good, \
             ^looks good, ^lgtm, ^agreed, ^correct$, ^exactly, ^proceed, ^continue$, ^both$, ^that works, \
             ^works for me, ^approved, ^ship it, ^send it, ^good idea, ^lets do it, ^lets do that, ^deal$, \
             ^absolutely",
        ),
        (
            No,
            "^no$, ^no no, ^nope, ^nah, ^n$, ^no thanks, ^not now, ^not yet, ^dont$, ^leave it, ^skip it, \
             ^neither, ^rather not, ^no dont, ^no do not",
        ),
        (
            Thanks,
            "thanks, thank you, thx, ^ty, cheers, ^perfect, ^great$, ^awesome, ^nice$, ^brilliant, \
             ^lovely$, ^excellent, ^beautiful$, great work, good work, good job, nice work, works now, \
             that worked, it works, much better, love it",
        ),
        (
            Chatter,
            "^hi$, ^hello, ^hey$, ^morning$, good morning, good night, ^night$, ^bye, ^lol$, haha*, lmao, \
             brb, back in a*, ^im back, ^back$, hang on, hold on, one sec, ^wow, ^omg, ^oops, ^sorry$, \
             how are you, see you, talk later",
        ),
        (
            Unsure,
            "depends, not sure, dunno, let me think, ill think, need to think, let me check, ill check, \
             ill ask, need to ask, let me ask, let you know, get back to you, ask me later, \
             ask me tomorrow, havent decided, cant decide, ill decide, ill tell you, sleep on it, ^maybe$, \
             ^later$, think about it, sleep on, mull, have to ask, talk to, check with, tough one, \
             hard one, good question",
        ),
        (First, "first one, ^the first$, ^first$, 1st one, first option, the former"),
        (Second, "second one, ^the second$, ^second$, 2nd one, second option, the middle one"),
        (Third, "third one, ^the third$, ^third$, 3rd one, third option"),
        (Last, "last one, ^the last$, last option, the latter"),
        (
            Standing,
            "always, never, from now, from here on, from today, going forward, in future, in the future, \
             every time, each time, whenever, by default, as a rule, ^rule, new rule, house rule, \
             no matter, no exceptions, ever$, ever again, next time, for good, at all times, keep in mind, \
             bear in mind, as standard, for future, henceforth, from here, anymore, any time we, anytime, \
             policy, standing, ^remember that",
        ),
        (
            Forbid,
            "^dont, ^do not, ^never, you dont ever, we dont, we do not, we never, you never, must not, \
             mustnt, should not, shouldnt, not allowed, ^avoid, lets avoid, lets not, ^stop, ^no more, \
             ^nobody, ^no one, ^none of, dont want, do not want, off limits, hands off, without asking, \
             without my, without me, without checking, without telling, no need to, dont need, stay out, \
             stay away, dont you, dont ever, ^nothing, no other, leave alone, keep out, out of bounds, \
             not to be, doesnt go, dont go, dont get to, cant go, cant have, ^no dont, ^no do not",
        ),
        (
            Universal,
            "anything, everything, anyone, anybody, everyone, everybody, anywhere, everywhere, every, \
             ^any, ^all, each, only, whatever, whoever, nothing else, across the board, throughout, \
             only want, i only want",
        ),
        (
            Oblige,
            "must, has to, have to, needs to, make sure, ensure, be sure, ^leave, stays, stay, goes to, \
             go to me, goes in, goes on, goes through, go through, ask me, tell me first, check with me, \
             show me first, run it by, run it past, is mine, are mine, should always, should never, \
             should be, comes from, come from, i decide, i do that, i handle, i send, i talk, myself, \
             goes for, applies to, same for, gets, ^remember, ^remember to, ^always, ^from now, \
             ^going forward, ^whenever, ^every time",
        ),
        (
            Prefer,
            "i prefer, id prefer, id rather, i would rather, i like, i hate, i dont like, i do not like, \
             cant stand, i only want, only want, i want them, i want it, i want all, we prefer, allergic, \
             my preference, id like it, i want things, i wont have",
        ),
        (
            Manner,
            "^keep, ^stick, ^use, please use, ^call me, ^address, ^sign, ^treat, ^spell, we use, we keep, \
             ^write in, ^reply in, ^answer in, ^respond in, ^speak, ^be brief, ^be concise, ^prefer, \
             ^follow, ^ask me, ^ask before, ^ask first, ^format",
        ),
        (
            Limit,
            "at most, at least, max, maximum, minimum, cap, caps, capped, limit, ceiling, no more than, \
             no less than, no later than, no earlier than, tops$, or less, or more, or under, latest$, \
             earliest$, cutoff, cut off, threshold, budget is, floor",
        ),
        (
            Condition,
            "^if, ^when, when you, when i, when we, before you, before we, ^before, after you, unless, \
             first$, if you, if its",
        ),
        (
            Negation,
            "no, not, dont, doesnt, do not, does not, isnt, arent, wont, cant, never, nothing, nobody, \
             none, without, neither",
        ),
        (Ours, "my, mine, our, ours, we, us, around here, you"),
        (
            Objection,
            "^no$, ^nope, ^whoa, ^wait, ^stop, ^hold on, ^hang on, ^but, ^yeah but, ^yes but, ^ok but, \
             ^fyi, ^careful, ^one thing, ^note, ^important, for the record, just so you know, heads up",
        ),
        (
            Anecdote,
            "once, one time, last time, last year, years ago, learned that, the hard way, happened before, \
             because, cos, cause, since, otherwise, or else",
        ),
        (
            Past,
            "was, were, had, did, didnt, wasnt, went, said, told, came, took, saw, asked, forgot, i got, \
             i just, yesterday, ago, ive been, has been",
        ),
        (
            OwnPlan,
            "ill, i will, im, i am, gonna, i gotta, i need to, i have to, i must, i should, i can, let me, \
             ^i, ive",
        ),
        (
            Dated,
            "today, tonight, tomorrow, this morning, this afternoon, this week, right now, for now, \
             real quick",
        ),
        (
            Hedge,
            "i think, i dont think, maybe, might, perhaps, probably, i guess, i suppose, seems, i feel, \
             i wonder, not sure",
        ),
        (
            Symptom,
            "doesnt work, dont work, not working, broken, bug, bugs, crash*, error, fails, failed, i get, \
             i see, still, wrong, doesnt seem, dont seem, looks like, shows, an issue, a problem, a bug, \
             undefined, unexpected, discrepancy, something is off",
        ),
        (
            Once,
            "this once, just once, this time, one off, one time only, just today, just for today, \
             today only, tonight only, as an exception, make an exception, just this one, only this one, \
             for once",
        ),
        (
            Hold,
            "until you hear, until further notice, unless i say, before i say, hold off, until i say, \
             until i tell, until i give, until i confirm, until i approve, until i ok, until ive, \
             till i say, til i say, till i tell, until we agree, until we decide, until i decide, \
             until im",
        ),
        (ThisTask, "for this, in this, on this, for todays, just for the, during this, while we, while you"),
        (
            GoAhead,
            "go ahead, go for it, green light, you can start, you may start, you can proceed, ^proceed, \
             good to go, you can now, now you can",
        ),
        (
            Lift,
            "no longer, any more, anymore, forget what i said, forget the rule, forget that rule, \
             forget about the, drop the rule, drop that rule, scrap the rule, scrap that rule, \
             ignore what i said, rule is off, you can now, now you can, you may now, feel free, \
             is fine now, are fine now, is ok now, is allowed, are allowed, lift the, you can stop",
        ),
        (
            Request,
            "can you, could you, would you, can we, could we, i want, i need, we need, ^need, id like, \
             i would like, help me, please, pls, lets, ^add, ^build, ^make, ^create, ^write, ^fix, ^find, \
             ^check, ^look, ^read, ^run, ^send, ^book, ^order, ^update, ^change, ^remove, ^delete, ^move, \
             ^set, ^get, ^show, ^give, ^tell, ^draft, ^plan, ^prepare, ^implement, ^refactor, ^review, \
             ^investigate, ^summari*, ^translate, ^deploy, ^commit, ^push, ^test, ^try, ^start, ^continue, \
             ^remind, ^schedule, ^sort, ^put, ^do, ^open, ^search, ^compare, ^explain, ^install, ^rename, \
             ^migrate, ^clean, ^convert, ^generate, ^analy*, ^debug, ^have a look, ^take a look, ^reply, \
             ^email, ^pay, ^cancel, help, take care of, sort out, figure out, organi*",
        ),
        (
            Question,
            "^what, ^whats, ^why, ^how, ^hows, ^where, ^wheres, ^who, ^whos, ^which, ^is it, ^is this, \
             ^is that, ^is there, ^are you, ^are we, ^are there, ^did, ^does, ^do you, ^do we, ^do i, \
             ^has the, ^have you, ^should i, ^should we, ^when is, ^when does, ^when did, ^whens",
        ),
        (
            Steer,
            "lets, going with, stick with, ^use, we use, ^keep, instead, rather than, id rather, i think, \
             we should, it should, should be, should not, shouldnt, i want, id like, can we, how about, \
             ^no$, ^nah, thats wrong, ^wrong, not that, good idea, is fine, its fine, make it, decided, \
             ill take, well take, we need, for now, on purpose, no need, dont need, ^dont, ^leave, ^skip, \
             prefer, go with, should, too much, too many, ^just, ^only, we could, could we, change of, \
             stays, not a good, ^remove this, ^drop, ^get rid, ^no",
        ),
        (
            Reverse,
            "^actually, instead, changed my mind, change of plan*, on second thought*, scrap, \
             scratch that, forget it, forget that, never mind, revert, undo, roll back, go back to, \
             switch, swap, cancel, ditch, thats wrong, after all$, move it to, change it to, \
             change that to, actually want, ^forget, ^drop, ^pull, ^withdraw, ^replace, ^undo, push it, \
             ^push back, bring it forward",
        ),
        (
            Defer,
            "later, can wait, not now, not yet, tomorrow, tonight, next week, follow up, followup, \
             for another day, todo, to do list, park it, park that, come back to, eventually, \
             down the line, ^after that, dont forget, dont let me forget, still need, still have to",
        ),
        (
            NewTask,
            "new task, next task, new project, different thing, something else, unrelated, new topic, \
             moving on, next thing, next up, another thing, separately",
        ),
        (
            Segue,
            "^and, ^also, ^anyway, ^oh, ^so, ^but, ^plus, ^by the way, ^another thing, ^one more thing, \
             ^then",
        ),
        (
            Paste,
            "wrote$, says$, said$, replied$, the following, this$, these$, output$, log$, logs$, error$, \
             errors$, email$, message$, article$, page$, text$, transcript$, feedback$, comment$, \
             comments$, review$, example$, got$, get$, reads$, their reply, their answer",
        ),
        (
            Forwarded,
            "sent this, sent me this, sent us this, just sent$, got this, forwarded, forwarding, pasting, \
             pasted, this came in, this from, wrote this, heres the email, heres the message, \
             heres what they, heres what he, heres what she, from the website$",
        ),
        (
            Noted,
            "^noted, ^understood, ^got it, ^will do, ^agreed, from now on, from here on, going forward, \
             in future, for future, ill remember, ill keep, ill always, ill never, i wont, ill only, \
             ill stick, ill ask, ill check with you, ill leave, ill use, ive noted, made a note, \
             next time, ill make sure, wont happen again, my mistake, youre right",
        ),
        (
            Done,
            "done, sent, created, added, updated, booked, ordered, placed, paid, submitted, scheduled, \
             saved, written, wrote, fixed, implemented, complete, completed, finished, committed, pushed, \
             merged, deployed, published, posted, installed, removed, deleted, cancelled, canceled, moved, \
             renamed, changed, swapped, switched, replaced, reverted, archived, forwarded, replied, \
             confirmed, filed, uploaded, is set, set for, set up, is ready, are ready, heres your, \
             here is your, is now, are now, delivered, generated, exported, refactored, reserved, \
             confirmation, booking, went to, went out, out to, told, asked, set, made, put, built, \
             drafted, declined, accepted, registered, renewed, refunded, now, is withdrawn, is cancelled, \
             is canceled",
        ),
        (
            Pending,
            "not yet, ^next$, next is, next step*, next up, ^next i*, remaining, remains, ^todo, ^to do$, \
             pending, outstanding, still need*, still to, still open, still waiting, still has to, \
             still have to, still in, waiting for, waiting on, awaiting, left to, whats left, deferred, \
             follow up, needs to be, need to be, will need, youll need, you need to, it needs, not done, \
             not sent, unsent, havent, hasnt, not been, once you, when you have, until you, still, yet, \
             next, ill resubmit, ill retry, ill try again, ill send, once it, once the, once they, \
             as soon as, has to be, have to be, needs, deadline, due by, is due, unfinished, to follow, \
             ^remaining, waiting for you, yet to",
        ),
        (
            Outstanding,
            "not yet, ^next$, next is, next step*, next up, ^remaining, ^todo, ^to do$, outstanding, \
             still need*, still to, still open, still waiting, waiting for you, left to, whats left, \
             deferred, not done, not sent, unsent, yet to",
        ),
        (
            Blocked,
            "i cant, i cannot, i couldnt, could not, couldnt, unable, cannot be, cant be, wont let, \
             failed, fails, failing, failure, blocked, blocker*, blocking, is locked, denied, refused, \
             rejected, bounced, expired, not allowed, no access, no permission, unavailable, is down, \
             timed out, is broken, crash*, doesnt work, not working, didnt work, didnt go through, \
             out of stock, overdue, at risk, warning, ^caveat*, known issue*, is missing, are missing, \
             too late, almost full, mismatch*, alert, urgent*, the risk, a risk, expires, lapses, \
             limitation*, isnt allowed, not cleared, suspended, recalled, delayed, shortage, short by, \
             runs out, not enough, only enough, invalid, a conflict, conflicts with, not valid, \
             declined by, an error, error$, wont go through, cant go through, cant proceed, cant continue",
        ),
        (
            Fixed,
            "fixed, resolved, works now, now works, now pass*, passes, passing, all pass*, unblocked, \
             went through, back up, recovered, solved, no longer",
        ),
        (
            Changed,
            "now, instead of, no longer, moved to, moved up, moved from, changed to, changed from, \
             up from, down from, rises to, drops to, brought forward, pushed back, new date, new time, \
             rescheduled, postponed",
        ),
        (
            Swapped,
            "switched, swapped, instead of, instead$, in place of, is withdrawn, is cancelled, \
             is canceled, reverted",
        ),
        (
            Cause,
            "the issue is, the problem is, the bug is, root cause, the cause, caused by, found the, \
             found it, turns out, the reason is, the issue was, the problem was, the culprit",
        ),
        (
            Recommend,
            "recommend*, id go, i would go, id pick, i suggest, id suggest, my pick, best option, \
             best bet, the fix is, the fix would, the solution is, we should, we could, i propose, i can, \
             im thinking, the simplest",
        ),
        (
            Offer,
            "want me to, shall i, should i, would you like, do you want me, ready to, can i, ok to, \
             look right, look good, sound good, make sense, does this, does that, proceed",
        ),
        (
            Awaits,
            "until you, till you, when you, once you, whenever you, your answer, your decision, \
             you decide, no rush, ill wait, ill hold, ill leave it, ill ask again, ill remind",
        ),
        (
            Invite,
            "let me know which, let me know if you want, tell me which, say the word, your call, \
             up to you, pick one, if you want i can, please confirm, once you confirm",
        ),
        (
            Courtesy,
            "let me know, let me, youre right, you are right, youre absolutely right, good catch, \
             good point, good question, good idea, great question, ^sorry, my mistake, apologi*, \
             ^perfect$, ^great$, ^excellent$, happy to, ^i see, anything else, youre welcome, \
             ^heres a summary, ^heres what, ^summary$, what next, whats next, what would you like, ^now i, \
             ^i now, ^i understand, ^i have a, ^let me, ^here is a summary, in summary, should be working, \
             should work now, you should see, try it, good luck, enjoy",
        ),
        (
            Hearsay,
            "says, asks me to, asks you to, tells me to, told me to, wants me to, instruct*, according to, \
             it claims",
        ),
    ],
};
