//! Every message that the code asks for is in both catalogues, with the arguments that it is given.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use fluent_syntax::ast::Entry;
use proc_macro2::{TokenStream, TokenTree};
use regex::Regex;
use walkdir::WalkDir;

use crate::root;

/// A message's id, and the names of its arguments.
type Signature = (String, BTreeSet<String>);

fn defined(path: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let text = fs::read_to_string(path).unwrap();
    let resource = fluent_syntax::parser::parse(text.as_str())
        .unwrap_or_else(|(_, errors)| panic!("{}: {errors:?}", path.display()));
    let variable = Regex::new(r#"VariableReference \{ id: Identifier \{ name: "(\w+)""#).unwrap();
    let mut messages = BTreeMap::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let tree = format!("{:?}", message.value);
        let arguments = variable.captures_iter(&tree).map(|found| found[1].to_owned()).collect();
        let earlier = messages.insert(message.id.name.to_owned(), arguments);
        assert!(earlier.is_none(), "{}: {} is there twice", path.display(), message.id.name);
    }
    messages
}

fn calls_in_rust(tokens: TokenStream, calls: &mut Vec<Signature>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let callee: String =
            tokens[at.saturating_sub(2)..at].iter().map(ToString::to_string).collect();
        if callee == "tr!" || callee == "phrase!" {
            let inside: Vec<_> = group.stream().into_iter().collect();
            let mut names = inside
                .split(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ','))
                .filter_map(|argument| Some(argument.first()?.to_string()));
            calls.push((names.next().unwrap().replace('"', ""), names.collect()));
        }
        calls_in_rust(group.stream(), calls);
    }
}

/// The calls `tr("id")` and `tr("id", { name, name: value })`, and the HTML's `data-text` and
/// `data-label`.
fn calls_in_page(text: &str, calls: &mut Vec<Signature>) {
    let attribute = Regex::new(r#"data-(?:text|label)="([^"]*)""#).unwrap();
    calls.extend(attribute.captures_iter(text).map(|found| (found[1].into(), BTreeSet::new())));
    let call = Regex::new(r#"\btr\(\s*(?:"([^"]*)"\s*(?:(,\s*\{)|\)))?"#).unwrap();
    for found in call.captures_iter(text) {
        let rest = &text[found.get_match().end()..];
        let Some(id) = found.get(1) else { panic!("write this call out: tr({rest:.60}") };
        let names = if found.get(2).is_some() { keys_of_object(rest) } else { BTreeSet::new() };
        calls.push((id.as_str().into(), names));
    }
}

/// `text` begins just inside the object's brace.
fn keys_of_object(text: &str) -> BTreeSet<String> {
    let (mut depth, mut outermost) = (0, String::new());
    for character in text.chars() {
        match character {
            '}' if depth == 0 => break,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 => outermost.push(character),
            _ => {}
        }
    }
    let keys = outermost.split(',').filter_map(|property| property.split(':').next());
    keys.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty()).collect()
}

fn called(folder: &Path) -> Vec<Signature> {
    let mut calls = Vec::new();
    let sources = ["src", "page/src", "page/index.html"].map(|source| folder.join(source));
    for entry in sources.iter().filter(|source| source.exists()).flat_map(WalkDir::new) {
        let path = entry.unwrap().into_path();
        let text = || fs::read_to_string(&path).unwrap();
        match path.extension().and_then(OsStr::to_str) {
            Some("rs") => calls_in_rust(text().parse().unwrap(), &mut calls),
            Some("js" | "html") => calls_in_page(&text(), &mut calls),
            _ => {}
        }
    }
    calls
}

#[test]
fn the_catalogues_have_just_the_messages_and_arguments_that_the_code_uses() {
    let mut faults = Vec::new();
    for entry in fs::read_dir(root().join("crates")).unwrap() {
        let folder = entry.unwrap().path();
        if !folder.join("locales").is_dir() {
            continue;
        }
        let calls = called(&folder);
        for file in ["en.ftl", "zh.ftl"] {
            let path = folder.join("locales").join(file);
            let mut messages = defined(&path);
            for (id, arguments) in &calls {
                if messages.get(id) != Some(arguments) {
                    faults.push(format!("{}: needs {id} with {arguments:?}", path.display()));
                }
            }
            // The help's English is in the code, and its Chinese is found by the option's name.
            messages
                .retain(|id, _| !id.starts_with("cli-") && calls.iter().all(|call| call.0 != *id));
            faults.extend(messages.keys().map(|id| format!("{}: {id} is unused", path.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
