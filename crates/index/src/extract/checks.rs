//! Test runs and builds: which commands are one, and how it went.

use text::shell::ShellCommand;
use transcript::tools::{Call, Outcome};

/// The last check that a call ran.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub(super) kind: &'static str,
    pub(super) failed: bool,
}

impl Check {
    pub(super) fn of(call: &Call, outcome: &Outcome) -> Option<Self> {
        Some(Self { kind: call.commands().iter().rev().find_map(kind)?, failed: failed(outcome) })
    }
}

/// `tests` or `build`, if the command is such a check.
pub(super) fn kind(command: &ShellCommand) -> Option<&'static str> {
    const TESTS: &[&str] =
        &["test", "tests", "pytest", "jest", "vitest", "nextest", "rspec", "unittest", "phpunit", "tox"];
    const BUILDS: &[&str] =
        &["build", "check", "lint", "clippy", "tsc", "typecheck", "vet", "eslint", "ruff", "mypy", "make"];
    const RUNNERS: &[&str] = &[
        "npm", "pnpm", "yarn", "bun", "cargo", "go", "mise", "just", "uv", "mvn", "gradle", "dotnet",
        "docker",
    ];
    if command.only_looks() {
        return None;
    }
    let head = command.head();
    let names = |known: &[&str]| {
        let mut words =
            head.iter().copied().chain(command.flag_value(&["-m"])).flat_map(|word| word.split(':'));
        known.contains(&command.program()) || words.any(|word| known.contains(&word))
    };
    match command.program() {
        program if names(TESTS) && program != "git" && program != "mkdir" => Some("tests"),
        program if names(BUILDS) && (RUNNERS.contains(&program) || BUILDS.contains(&program)) => {
            Some("build")
        }
        _ => None,
    }
}

/// Whether tests or a build failed. A pipe into `tail` hides the exit code, but not the verdict.
fn failed(outcome: &Outcome) -> bool {
    let counts_failures = |line: &str| {
        let words: Vec<&str> = line.split([' ', ',', ';', '(', ')']).collect();
        words.windows(2).any(|pair| {
            matches!(pair[1], "failed" | "failing") && pair[0].parse::<u32>().is_ok_and(|count| count > 0)
        })
    };
    let is_verdict = |line: &str| {
        ["FAIL", "--- FAIL", "error:", "error[", "npm error", "npm ERR!"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    outcome.failed
        || outcome.lines().any(|line| {
            is_verdict(line)
                || text::has(line, ": error TS")
                || (text::has(line, "fail") && counts_failures(line))
        })
}
