//! The preprocessor's directives.

mod condition;
mod includes;
mod macros;
mod token;

use std::collections::HashSet;

pub use includes::{HEADER_ENDINGS, Included, SHADER_ENDINGS, included_paths};
use smol_str::SmolStr;

use macros::Macros;
pub(crate) use token::integer;
pub use token::{Kind, Token, tokenize};

use crate::embedded::Files;
use crate::limits;
use crate::options::Options;
use crate::problem::{Note, Problem};
use crate::source::{Fallible, Sources, Span, decode, embedded_text};

/// One `#if` that has not met its `#endif`.
struct Conditional {
    span: Span,
    is_active: bool,
    /// No later branch may be taken.
    is_settled: bool,
    has_else: bool,
}

/// Follows directives and expands macros.
pub struct Preprocessor<'a> {
    sources: &'a mut Sources,
    macros: Macros,
    output: Vec<Token>,
    mentioned: HashSet<SmolStr>,
    pragmas: Vec<Vec<Token>>,
    version: usize,
    /// What a user's text may still include: each file only once, as in glslViewer.
    includes: &'a [Included],
    included: HashSet<&'a str>,
    /// Where a program's own text includes from. Such a text may test no undefined name.
    files: Option<Files<'a>>,
}

/// What the preprocessor makes of a shader's files.
pub struct Preprocessed {
    /// The code, with its macros expanded.
    pub tokens: Vec<Token>,
    /// Every name in the files, also in directives and in branches that are not taken, and
    /// every name that `##` has made.
    pub mentioned: HashSet<SmolStr>,
    /// What follows each `#pragma` in a branch that is taken. None is empty.
    pub pragmas: Vec<Vec<Token>>,
    /// What drivers would refuse, and this has let pass.
    pub notes: Vec<Note>,
}

impl<'a> Preprocessor<'a> {
    /// Starts with the macros of the device that `options` describes. Files are added to `sources`.
    pub fn new(sources: &'a mut Sources, options: &Options) -> Self {
        let mut this = Self {
            sources,
            macros: Macros::default(),
            output: Vec::new(),
            mentioned: HashSet::new(),
            pragmas: Vec::new(),
            version: 100,
            includes: &[],
            included: HashSet::new(),
            files: None,
        };
        for (name, value) in [("GL_ES", 1), ("__VERSION__", 100), ("__FILE__", 0)] {
            this.define(name, value);
        }
        options.macros().for_each(|name| this.define(&name, 1));
        this
    }

    /// Defines a macro as a number.
    pub fn define(&mut self, name: &str, value: usize) {
        let value = Token::number(value, Span::default());
        let name = Token { text: name.into(), ..value.clone() };
        self.macros.define(&name, &[value]).expect("a number is a valid macro body");
    }

    /// What `__VERSION__` says, until a `#version` changes it.
    pub fn set_version(&mut self, version: usize) {
        self.version = version;
        self.define("__VERSION__", version);
    }

    /// A user's texts, one after another, each with the place where it begins.
    pub fn user(
        mut self,
        texts: &[(&str, Span)],
        includes: &'a [Included],
    ) -> Fallible<Preprocessed> {
        self.includes = includes;
        texts.iter().try_for_each(|&(text, start)| self.file(text, start, 0))?;
        Ok(self.finish())
    }

    /// One of `files`, or of the compiler's own.
    pub fn embedded(
        mut self,
        path: &str,
        files: Files<'a>,
        defines: &[(&str, String)],
    ) -> Fallible<Preprocessed> {
        self.files = Some(files);
        let lines: String =
            defines.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
        let start = self.sources.add(path, &lines);
        self.file(&lines, start, 0)?;
        self.mentioned.clear();
        self.include(path, start, 0)?;
        Ok(self.finish())
    }

    fn finish(mut self) -> Preprocessed {
        self.mentioned.extend(self.macros.pasted);
        let note = |name: Token| Note {
            problem: Problem::MacroRedefined,
            span: name.span,
            message: format!("`{}` is already defined as something else", name.text),
        };
        let notes = self.macros.redefined.into_iter().map(note).collect();
        Preprocessed {
            tokens: self.output,
            mentioned: self.mentioned,
            pragmas: self.pragmas,
            notes,
        }
    }

    fn include(&mut self, path: &str, from: Span, depth: usize) -> Fallible<()> {
        if depth > limits::NESTED_DEFINITIONS {
            return from.refuse(format!("{path} includes itself"));
        }
        let text = self.text_of(path).ok_or_else(|| from.fault(format!("no shader {path}")))?;
        let start = self.sources.add(path, &text);
        self.file(&text, start, depth + 1)
    }

    fn text_of(&self, path: &str) -> Option<String> {
        self.files?(path).or_else(|| embedded_text(path).map(String::from))
    }

    fn include_users(&mut self, written: &str, from: Span, depth: usize) -> Fallible<()> {
        let path = includes::path_of(&self.sources.locate(from).file, written)
            .map_err(|why| from.fault(why))?;
        let Some(file) = self.includes.iter().find(|file| file.path == path) else {
            return from.refuse(format!("cannot include {path}: no files can be read here"));
        };
        if !self.included.insert(&file.path) {
            return Ok(());
        }
        if depth > limits::NESTED_DEFINITIONS {
            return from.refuse(format!(
                "includes are nested more than {} deep",
                limits::NESTED_DEFINITIONS
            ));
        }
        let text =
            file.contents.clone().and_then(|bytes| decode(&path, &bytes).map_err(|it| it.message));
        let text = text.map_err(|why| from.fault(format!("cannot include {path}: {why}")))?;
        let start = self.sources.add(&path, &text);
        self.file(&text, start, depth + 1)
    }

    fn file(&mut self, text: &str, start: Span, depth: usize) -> Fallible<()> {
        let is_directive = |token: &Token| token.starts_line && token.is("#");
        let version = if text.contains("#version 3") { 300 } else { self.version };
        let tokens = token::tokenize_as(version, text, start);
        self.mention(&tokens);
        let (mut rest, mut open) = (&tokens[..], Vec::<Conditional>::new());
        while let [first, after @ ..] = rest {
            let ends = |token: &Token| {
                if is_directive(first) { token.starts_line } else { is_directive(token) }
            };
            let run;
            (run, rest) = rest.split_at(1 + after.iter().position(ends).unwrap_or(after.len()));
            let is_active = open.last().is_none_or(|conditional| conditional.is_active);
            if !is_directive(first) {
                if is_active {
                    self.output.append(&mut self.macros.expand(run, self.sources)?);
                }
            } else if let [_, name, arguments @ ..] = run
                && !self.conditional(name, arguments, &mut open, is_active)?
                && is_active
            {
                self.directive(name, arguments, depth)?;
            }
        }
        open.pop().map_or(Ok(()), |unclosed| unclosed.span.refuse("this `#if` has no `#endif`"))
    }

    /// Follows every include, taken or not.
    fn mention(&mut self, tokens: &[Token]) {
        for token in
            tokens.iter().filter(|token| token.kind == Kind::Word || token.text.starts_with('"'))
        {
            if self.mentioned.insert(token.text.clone())
                && token.kind != Kind::Word
                && let Some(text) = self.text_of(token.text.trim_matches('"'))
            {
                self.mention(&token::tokenize(&text, token.span));
            }
        }
    }

    /// Returns whether the directive was one of the `#if` family.
    fn conditional(
        &mut self,
        name: &Token,
        arguments: &[Token],
        open: &mut Vec<Conditional>,
        is_active: bool,
    ) -> Fallible<bool> {
        let stray = || name.span.fault(format!("this `#{}` has no `#if`", name.text));
        match name.text.as_str() {
            "if" | "ifdef" | "ifndef" => {
                let holds = is_active && self.holds(name, arguments)?;
                let is_settled = holds || !is_active;
                open.push(Conditional {
                    span: name.span,
                    is_active: holds,
                    is_settled,
                    has_else: false,
                });
            }
            "elif" | "else" => {
                let last = open.last_mut().filter(|last| !last.has_else).ok_or_else(stray)?;
                last.has_else = name.is("else");
                last.is_active =
                    !last.is_settled && (last.has_else || self.holds(name, arguments)?);
                last.is_settled |= last.is_active;
            }
            "endif" => _ = open.pop().ok_or_else(stray)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn holds(&mut self, name: &Token, arguments: &[Token]) -> Fallible<bool> {
        if name.is("if") || name.is("elif") {
            return condition::holds(
                arguments,
                &mut self.macros,
                self.sources,
                name.span,
                self.files.is_some(),
            );
        }
        Ok(self.macros.is_defined(&macro_name(name, arguments)?.text) == name.is("ifdef"))
    }

    fn directive(&mut self, name: &Token, arguments: &[Token], depth: usize) -> Fallible<()> {
        let text =
            || arguments.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(" ");
        match name.text.as_str() {
            "define" => self.macros.define(macro_name(name, arguments)?, &arguments[1..])?,
            "undef" => self.macros.undefine(&macro_name(name, arguments)?.text),
            "include" if self.files.is_some() => {
                self.include(text().trim_matches('"'), name.span, depth)?
            }
            "include" => self.include_users(&text(), name.span, depth)?,
            // glslViewer's other spelling.
            "pragma" if arguments.len() == 2 && arguments[0].is("include") => {
                self.directive(&arguments[0], &arguments[1..], depth)?
            }
            "pragma" if !arguments.is_empty() => self.pragmas.push(arguments.to_vec()),
            "version" => {
                let version = arguments.first().and_then(|number| number.text.parse().ok());
                self.set_version(
                    version.ok_or_else(|| name.span.fault("`#version` needs a number"))?,
                );
            }
            "error" => return name.span.refuse(format!("#error {}", text())),
            // The output names the extensions that it really uses, and
            // errors count lines as an editor does.
            "extension" | "pragma" | "line" => {}
            other => return name.span.refuse(format!("unknown directive `#{other}`")),
        }
        Ok(())
    }
}

fn macro_name<'a>(directive: &Token, arguments: &'a [Token]) -> Fallible<&'a Token> {
    let name = arguments.first().filter(|name| name.kind == Kind::Word);
    name.ok_or_else(|| directive.span.fault(format!("`#{}` needs a name", directive.text)))
}
