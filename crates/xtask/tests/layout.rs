//! Keeps every crate small, and its modules from importing each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Item, UseTree};

const MAX_LINES: usize = 8_000;

/// A path, such as `["crate", "slim", "diff"]`.
type Segments = Vec<String>;
type Graph<'a> = BTreeMap<&'a [String], BTreeSet<&'a [String]>>;

/// The names that one module has, and the paths that it depends on.
#[derive(Default)]
struct Module {
    defined: BTreeSet<String>,
    imported: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    mentions: Vec<Segments>,
}

impl Module {
    fn import(&mut self, mut path: Segments, tree: &UseTree, is_reexport: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_reexport);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree, is_reexport));
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => (None, None),
        };
        path.extend(last.filter(|last| *last != "self").map(ToString::to_string));
        if !is_reexport {
            self.mentions.push(path.clone());
        }
        match last.and(name.or(path.last().cloned())) {
            Some(name) => _ = self.imported.insert(name, path),
            None => self.globs.push(path),
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(_) => {}
            Item::Use(item) => {
                self.import(Vec::new(), &item.tree, !matches!(item.vis, syn::Visibility::Inherited));
            }
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => {
                self.defined.insert(ident.to_string());
                visit::visit_item(self, item);
            }
            _ => visit::visit_item(self, item),
        }
    }

    /// The `super` of `pub(super)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let segments: Segments = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        // A variable may have the name of a child module.
        if path.leading_colon.is_none() && (segments.len() > 1 || self.imported.contains_key(&segments[0])) {
            self.mentions.push(segments);
        }
        visit::visit_path(self, path);
    }

    /// A macro's arguments have no grammar, so each run of names and colons is tried as a path.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let mut runs = String::new();
        for token in tokens.clone() {
            match token {
                TokenTree::Ident(name) if runs.ends_with("::") => runs += &name.to_string(),
                TokenTree::Ident(name) => runs += &format!(" {name}"),
                TokenTree::Punct(mark) if mark.as_char() == ':' => runs.push(':'),
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                _ => runs.push(' '),
            }
        }
        let paths = runs.split(' ').filter(|run| run.contains("::"));
        paths.filter_map(|run| syn::parse_str(run).ok()).for_each(|path| self.visit_path(&path));
    }
}

/// A crate's modules by their paths, without those that only tests have.
#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read(root: &str, folder: &Path) -> Self {
        let mut modules = Self::default();
        modules.add(vec!["crate".to_owned()], &syn::parse_file(root).unwrap().items, folder);
        modules
    }

    fn add(&mut self, path: Segments, items: &[Item], folder: &Path) {
        let is_test = |attr: &syn::Attribute| {
            attr.meta
                .require_list()
                .is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
        };
        let mut module = Module::default();
        for item in items {
            module.visit_item(item);
            if let Item::Mod(child) = item
                && !child.attrs.iter().any(is_test)
            {
                let name = child.ident.to_string();
                let folder = folder.join(&name);
                let path = [&path[..], &[name]].concat();
                if let Some((_, items)) = &child.content {
                    self.add(path, items, &folder);
                } else {
                    let source = read_either([folder.with_extension("rs"), folder.join("mod.rs")]);
                    self.add(path, &syn::parse_file(&source).unwrap().items, &folder);
                }
            }
        }
        self.0.insert(path, module);
    }

    /// The module that defines what `path` names in the module `from`, if that is in this crate.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<&[String]> {
        let (from, module) = self.0.get_key_value(from)?;
        let Some((name, rest)) = path.split_first() else { return Some(from) };
        let child = [from, &path[..1]].concat();
        let has_child = self.0.contains_key(&child);
        // After `use audit::audit`, only the last segment of a path can be the function.
        let import = module.imported.get(name).filter(|to| rest.is_empty() || !(has_child || to[0] == *name));
        match (name.as_str(), import) {
            ("crate", _) => self.resolve(&from[..1], rest),
            ("super", _) => self.resolve(&from[..from.len() - 1], rest),
            ("self", _) => self.resolve(from, rest),
            (_, Some(to)) if to != path => self.resolve(from, &[to, rest].concat()),
            _ if has_child => self.resolve(&child, rest),
            _ if module.defined.contains(name) => Some(from),
            _ => {
                let is_ours = |first: &String| {
                    ["crate", "super", "self"].contains(&first.as_str())
                        || self.0.contains_key(&[from, std::slice::from_ref(first)].concat())
                };
                let globs = module.globs.iter().filter(|glob| is_ours(&glob[0]));
                let mut sources = globs.filter_map(|glob| self.resolve(from, glob));
                sources.find(|source| self.0[*source].defined.contains(name))
            }
        }
    }

    /// A circle of files, or else one of siblings, each with all that is under it.
    fn circle(&self) -> Option<String> {
        let (mut files, mut siblings) = (Graph::new(), Graph::new());
        for (from, module) in &self.0 {
            let targets = module.mentions.iter().filter_map(|path| self.resolve(from, path));
            for to in targets.filter(|to| to != from) {
                files.entry(from).or_default().insert(to);
                if let Some(fork) = from.iter().zip(to).position(|(ours, theirs)| ours != theirs) {
                    siblings.entry(&from[..=fork]).or_default().insert(&to[..=fork]);
                }
            }
        }
        circle_in(files).or_else(|| circle_in(siblings))
    }
}

/// Takes out the modules that lead nowhere. From any that is left, a walk comes back on itself.
fn circle_in(mut graph: Graph) -> Option<String> {
    let onward = |graph: &Graph, from: &[String]| graph[from].iter().position(|to| graph.contains_key(to));
    while let Some(end) = graph.keys().copied().find(|from| onward(&graph, from).is_none()) {
        graph.remove(end);
    }
    let (mut walk, mut at) = (Vec::new(), *graph.keys().next()?);
    while !walk.contains(&at) {
        walk.push(at);
        at = graph[at].iter().nth(onward(&graph, at)?)?;
    }
    let circle = walk.into_iter().skip_while(|step| *step != at).chain([at]);
    Some(circle.map(|step| step.join("::")).collect::<Vec<_>>().join(" -> "))
}

fn read_either([usual, other]: [PathBuf; 2]) -> String {
    fs_err::read_to_string(usual).or_else(|_| fs_err::read_to_string(other)).unwrap()
}

/// Runs a check on the `src` folder of every crate, and fails with all that it finds.
fn check_crates(check: impl Fn(&Path) -> Option<String>) {
    let crates = fs_err::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    let crates = crates.map(Result::unwrap).filter(|entry| entry.path().join("Cargo.toml").exists());
    let faults: Vec<String> = crates
        .filter_map(|entry| {
            Some(format!("{}: {}", entry.file_name().display(), check(&entry.path().join("src"))?))
        })
        .collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn no_crate_is_too_long() {
    check_crates(|src| {
        let files = walkdir::WalkDir::new(src).into_iter().map(|entry| entry.unwrap().into_path());
        let sources = files.filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
        let lines: usize = sources.map(|file| fs_err::read_to_string(file).unwrap().lines().count()).sum();
        (lines > MAX_LINES).then(|| format!("{lines} lines, and the most is {MAX_LINES}"))
    });
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    check_crates(|src| Crate::read(&read_either([src.join("lib.rs"), src.join("main.rs")]), src).circle());
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for a in [
        "use crate::b::B;",
        "use crate::{b::*};",
        "fn f(_: super::b::B) {}",
        "fn f() { println!(\"{}\", crate::b::B); }",
        "use crate::Renamed;",
        "use crate::B;",
    ] {
        let source = format!(
            "pub use b::{{B as Renamed, *}}; mod a {{ struct A; {a} }} mod b {{ struct B(crate::a::A); }}"
        );
        assert_eq!(circle_of(&source).as_deref(), Some("crate::a -> crate::b -> crate::a"), "{a}");
    }
}

#[test]
fn a_parent_that_calls_a_child_which_uses_it_is_a_circle() {
    let source = "struct Shared; fn f() { a::g() } mod a { fn g(_: super::Shared) {} }";
    assert_eq!(circle_of(source).as_deref(), Some("crate -> crate::a -> crate"));
}

#[test]
fn siblings_count_with_all_that_is_under_them() {
    let source =
        "mod a { mod x { use crate::b::B; } mod y { struct Y; } } mod b { struct B(crate::a::y::Y); }";
    assert_eq!(circle_of(source).as_deref(), Some("crate::a -> crate::b -> crate::a"));
}

#[test]
fn reexports_and_tests_make_no_circle() {
    let source = "pub use a::A; struct Shared; mod a { pub(super) struct A(crate::Shared, crate::b::B); }
                  mod b { struct B; #[cfg(test)] mod tests { use crate::A; } }";
    assert_eq!(circle_of(source), None);
}

fn circle_of(source: &str) -> Option<String> {
    Crate::read(source, Path::new("")).circle()
}
