//! English.

use super::sign::Sign::*;
use super::sign::SignTable;
use crate::topic::Topic::*;

pub(super) const TABLE: SignTable = &[
    (
        Rule,
        "never, must, mustnt, shall not, ^do not, ^dont, and dont, but dont, but do not, and do not, \
         so dont, so do not, please dont, please do not, you do not, you may not, should not, shouldnt, \
         ^always, and always, but always, should always, you always, ^i always, ^i do not, i will not, \
         ^only, ^refuse, ^no exceptions, under no circumstances, at all times, forbidden, prohibited, \
         not allowed, not permitted, off limits, mandatory, non negotiable, ask first, ask before, \
         ask me, confirm before, confirm first, check with me, without asking, without permission, \
         without approval, without confirm*, without explicit, only with, requires approval, \
         require approval, needs approval, requires confirmation, explicit approval, explicit permission, \
         stay private, stays private, keep private, confidential, allerg*, ^important, ^critical rule, \
         ^warning, ^caution, ^rule",
    ),
    (
        NotARule,
        "has never, have never, had never, ive never, was never, were never, almost never, never mind, \
         never got, never came, never did, never saw, never arrived, never worked, never happened, \
         never found, never replied, never finished, must have been, ^dont worry, ^dont know, \
         ^rule of thumb",
    ),
    (
        Identity,
        "^you are, ^youre, ^i am, ^im, ^name, your name is, my name is, ^pronouns, ^timezone, ^time zone, \
         call me, what to call",
    ),
    (
        RuleHeading,
        "rule, rules, red line*, hard limit*, boundar*, safety, security, privacy, guardrail*, \
         constraints, restrictions, permissions, donts, standing orders, prime directive*, emergenc*, \
         every session, session start*, preferences, dislikes, pet peeves, how i like",
    ),
    (
        IdentityHeading,
        "identity, who i am, who am i, who you are, about me, persona, personality, core truths, \
         core values, ^values, ^mission",
    ),
    (
        OwnPreference,
        "i prefer, id prefer, i would prefer, ^i like, ^i hate, ^i dislike, user prefers, user likes, user dislikes, \
         user hates, owner prefers, owner likes, owner dislikes, owner hates, from now on, ^prefer, ^preference*",
    ),
    (
        Preference,
        "prefers, preferred, dislikes, hates, likes to be, wants replies, wants answers, wants to be",
    ),
    (About(Projects), "project*, roadmap, milestone*, backlog, initiative*, in progress, client*"),
    (About(Lessons), "lesson*, learn*, mistake*, gotcha*, pitfall*, postmortem*, incident*, troubleshoot*"),
    (About(People), "people, contact*, family, friends, team, colleague*, supplier*, stakeholder*"),
    (
        About(Tools),
        "tool*, command*, script*, cli, api, apis, server*, ssh, device*, infra*, skill*, setup, config*, \
         cron",
    ),
    (About(Voice), "voice, tone, style, writing, vibe, humor, humour, formatting"),
    (About(Log), "log, logs, history, timeline, journal, changelog, diary, archive*"),
];
