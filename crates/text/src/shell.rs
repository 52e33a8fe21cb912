//! Reads shell commands just far enough to tell what they run and which files they write.

use std::borrow::Cow;
use std::ops::Range;

use arrayvec::ArrayVec;

const MAX_VERBS: usize = 3;
const WRAPPERS: &[&str] =
    &["sudo", "env", "time", "timeout", "nohup", "npx", "do", "then", "else", "exec", "xargs"];

/// Programs that only look, and whose failure is an answer rather than a fault.
const LOOKERS: &[&str] = &[
    "cat", "ls", "grep", "rg", "find", "fd", "head", "tail", "wc", "which", "test", "[", "[[", "diff",
    "stat", "file", "echo", "printf", "sed", "awk", "cut", "sort", "uniq", "tr", "jq", "pwd", "date", "tree",
    "du", "ps", "pgrep", "cd", "command", "type", "true", "sleep", "export", "set", "source", "for", "done",
    "if", "fi", "while", "read", "nl", "tee",
];

/// One simple command.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ShellCommand {
    /// The program's name without its folder, then its arguments.
    pub words: Vec<String>,
    /// The files that its output is redirected to.
    pub outputs: Vec<String>,
    /// Where among the words those of its head stand, after the program.
    verbs: Range<usize>,
    only_looks: bool,
}

/// A program and up to three words.
pub type Head<'a> = ArrayVec<&'a str, { 1 + MAX_VERBS }>;

impl ShellCommand {
    /// The program's name.
    pub fn program(&self) -> &str {
        self.words.first().map_or("", String::as_str)
    }

    /// The program and the bare words that follow it: `git push`, `npm run build`.
    pub fn head(&self) -> Head<'_> {
        let mut head = Head::from_iter([self.program()]);
        head.extend(self.words[self.verbs.clone()].iter().map(String::as_str));
        head
    }

    /// The arguments that are not flags.
    pub fn operands(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.words.iter().skip(1).map(String::as_str).filter(|word| !word.starts_with('-'))
    }

    /// Whether any of these is among its words.
    pub fn has_flag(&self, flags: &[&str]) -> bool {
        self.words.iter().any(|word| flags.contains(&word.as_str()))
    }

    /// The word after any of these flags.
    pub fn flag_value(&self, flags: &[&str]) -> Option<&str> {
        self.words.windows(2).find(|pair| flags.contains(&pair[0].as_str())).map(|pair| pair[1].as_str())
    }

    /// Whether it changes nothing.
    pub fn only_looks(&self) -> bool {
        self.only_looks
    }

    fn is_looker(&self) -> bool {
        LOOKERS.contains(&self.program())
            || self.program() == "git"
                && matches!(
                    self.head()[..],
                    [_, "status" | "log" | "diff" | "show" | "grep" | "rev-parse" | "blame", ..]
                )
    }
}

/// The simple commands of a script, in order.
pub fn commands(script: &str) -> Vec<ShellCommand> {
    segments(script).into_iter().map(command).filter(|command| !command.words.is_empty()).collect()
}

/// The script that a shell is given to run, if that is all that `script` does. Codex wraps each of its commands so.
pub fn unwrapped(script: &str) -> Option<String> {
    let (program, rest) = script.split_once(' ')?;
    let (is_shell, rest) =
        (matches!(program.rsplit('/').next(), Some("sh" | "bash" | "zsh")), rest.strip_prefix('-')?);
    let [flags, inner] = <[String; 2]>::try_from(is_shell.then(|| shlex::split(rest))??).ok()?;
    matches!(flags.as_str(), "c" | "lc").then_some(inner)
}

/// The script without a leading `cd … &&`.
pub fn without_setup(script: &str) -> &str {
    script
        .split_once("&&")
        .filter(|(first, _)| first.starts_with("cd "))
        .map_or(script, |(_, rest)| rest)
        .trim()
}

/// The script without the bodies of its here-documents, which are data.
pub fn without_heredocs(script: &str) -> Cow<'_, str> {
    if !crate::has(script, "\n") {
        return script.into();
    }
    let mut delimiter: Option<&str> = None;
    let mut kept = Vec::new();
    for line in script.lines() {
        if let Some(end) = delimiter {
            delimiter = (line.trim() != end).then_some(end);
        } else {
            let opened =
                line.split_once("<<").map(|(_, rest)| rest.trim_start_matches(['-', ' ', '\'', '"']));
            let word = opened.and_then(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next());
            delimiter = word.filter(|word| word.starts_with(char::is_alphabetic));
            kept.push(line);
        }
    }
    kept.join("\n").into()
}

/// Cuts at `;`, `|`, `&&` and line breaks outside quotes.
fn segments(script: &str) -> Vec<&str> {
    let (mut segments, mut start, mut quote, mut escaped) = (Vec::new(), 0, None, false);
    for (at, c) in script.bytes().map(char::from).enumerate() {
        match c {
            _ if escaped => escaped = false,
            '\\' if quote != Some('\'') => escaped = true,
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            '\'' | '"' => quote = Some(c),
            '&' if script[..at].ends_with('>') || script[at..].starts_with("&>") => {}
            ';' | '|' | '&' | '\n' => {
                segments.extend((start < at).then(|| &script[start..at]));
                start = at + 1;
            }
            _ => {}
        }
    }
    segments.push(&script[start..]);
    segments
}

fn command(segment: &str) -> ShellCommand {
    let is_plain = !segment.bytes().any(|byte| matches!(byte, b'"' | b'\'' | b'\\' | b'#'));
    let lexed = if is_plain { None } else { shlex::split(segment) };
    let split = lexed.unwrap_or_else(|| segment.split_ascii_whitespace().map(str::to_owned).collect());
    let (mut words, mut outputs) = (Vec::with_capacity(split.len()), Vec::new());
    let mut rest = split.into_iter();
    while let Some(word) = rest.next() {
        let is_prefix = |word: &str| {
            WRAPPERS.contains(&word)
                || word.contains('=')
                || word.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        };
        match word
            .trim_start_matches(['1', '2', '&'])
            .strip_prefix('>')
            .map(|target| target.trim_start_matches('>'))
        {
            Some("") => outputs.extend(rest.next()),
            Some(target) => outputs.push(target.to_owned()),
            None if !words.is_empty() => words.push(word),
            None if is_prefix(&word) => {}
            None => words.push(word.rsplit(['/', '(']).next().unwrap_or_default().to_owned()),
        }
    }
    outputs.retain(|target| !target.starts_with('&') && !target.starts_with("/dev/"));
    let command = ShellCommand { verbs: verbs(&words), words, outputs, only_looks: false };
    ShellCommand { only_looks: command.is_looker(), ..command }
}

fn verbs(words: &[String]) -> Range<usize> {
    let is_bare = |word: &&String| {
        word.chars().all(|c| c.is_alphabetic() || matches!(c, '-' | '_' | ':')) && !word.starts_with('-')
    };
    let mut start = 1;
    // Git's own options come before its command.
    while let Some(option) = words.get(start).filter(|word| words[0] == "git" && word.starts_with('-')) {
        start += 1 + usize::from(matches!(option.as_str(), "-C" | "-c"));
    }
    let start = start.min(words.len());
    start..start + words[start..].iter().take(MAX_VERBS).take_while(is_bare).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_read_into_commands() {
        let script = "cd app && CI=1 sudo /bin/npm run build 2>&1 | tee log; cat > 'a b.md' <<'EOF'\nrm -rf x\nEOF\nls";
        let commands = commands(&without_heredocs(script));
        let heads: Vec<String> = commands.iter().map(|command| command.head().join(" ")).collect();
        assert_eq!(heads, ["cd app", "npm run build", "tee log", "cat", "ls"]);
        assert_eq!(commands[3].outputs, ["a b.md"]);
    }

    #[test]
    fn a_windows_line_ending_is_no_part_of_a_word() {
        assert_eq!(commands(&without_heredocs("git push\r\nls\r\n"))[0].words, ["git", "push"]);
    }
}
