//! The preprocessor's directives.
//!
//! glsl-lang's own preprocessor will not do. It leaves the inner call of `F(F(x))` unexpanded,
//! takes `1e2+1.` for one number, misses the end of some comments, and cannot be stopped when a
//! macro grows exponentially.

mod condition;
mod macros;
mod token;

use std::collections::HashSet;

use lang_util::SmolStr;
use macros::Macros;
pub use token::{Kind, Token, integer};

use crate::glsl::limits;
use crate::glsl::options::Options;
use crate::glsl::source::{Fallible, Sources, Span, embedded_text};

/// One `#if` that has not met its `#endif`.
struct Conditional {
    span: Span,
    is_active: bool,
    /// No later branch may be taken.
    is_settled: bool,
    has_else: bool,
}

pub struct Preprocessor<'a> {
    sources: &'a mut Sources,
    macros: Macros,
    output: Vec<Token>,
    mentioned: HashSet<SmolStr>,
    /// Whether the text is from `glsl_es/`. It can then include, and may test no undefined name.
    is_embedded: bool,
}

pub struct Preprocessed {
    pub tokens: Vec<Token>,
    /// Every name in the files, also in directives and in branches that are not taken.
    pub mentioned: HashSet<SmolStr>,
}

impl<'a> Preprocessor<'a> {
    pub fn new(sources: &'a mut Sources, options: &Options) -> Self {
        let mut this = Self {
            sources,
            macros: Macros::default(),
            output: Vec::new(),
            mentioned: HashSet::new(),
            is_embedded: false,
        };
        for (name, value) in [("GL_ES", 1), ("__VERSION__", 100), ("__FILE__", 0)] {
            this.define(name, value);
        }
        if options.offers_highp() {
            this.define("GL_FRAGMENT_PRECISION_HIGH", 1);
        }
        options.extensions.iter().for_each(|extension| this.define(&extension.to_string(), 1));
        this
    }

    pub fn define(&mut self, name: &str, value: usize) {
        let value = Token::number(value, Span::default());
        let name = Token { text: name.into(), ..value.clone() };
        self.macros.define(&name, &[value]).expect("a number is a valid macro body");
    }

    /// A user's text, which begins at `start`.
    pub fn user(mut self, text: &str, start: Span) -> Fallible<Vec<Token>> {
        self.file(text, start, 0)?;
        Ok(self.output)
    }

    /// A file in `glsl_es/`.
    pub fn embedded(mut self, path: &str, defines: &[(&str, String)]) -> Fallible<Preprocessed> {
        self.is_embedded = true;
        let lines: String =
            defines.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
        let start = self.sources.add(path, &lines);
        self.file(&lines, start, 0)?;
        self.mentioned.clear();
        self.include(path, start, 0)?;
        Ok(Preprocessed { tokens: self.output, mentioned: self.mentioned })
    }

    fn include(&mut self, path: &str, from: Span, depth: usize) -> Fallible<()> {
        if !self.is_embedded {
            return from.refuse("`#include` is not part of GLSL ES: paste the file in");
        }
        if depth > limits::NESTED_DEFINITIONS {
            return from.refuse(format!("{path} includes itself"));
        }
        let text = embedded_text(path).ok_or_else(|| from.fault(format!("no shader {path}")))?;
        let start = self.sources.add(path, text);
        self.file(text, start, depth + 1)
    }

    fn file(&mut self, text: &str, start: Span, depth: usize) -> Fallible<()> {
        let is_directive = |token: &Token| token.starts_line && token.is("#");
        let tokens = token::tokenize(text, start);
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
                && self.is_embedded
                && let Some(text) = embedded_text(token.text.trim_matches('"'))
            {
                self.mention(&token::tokenize(text, token.span));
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
                self.is_embedded,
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
            "include" => self.include(text().trim_matches('"'), name.span, depth)?,
            "error" => return name.span.refuse(format!("#error {}", text())),
            // The output names its own version and the extensions that it really uses, and
            // errors count lines as an editor does.
            "version" | "extension" | "pragma" | "line" => {}
            other => return name.span.refuse(format!("unknown directive `#{other}`")),
        }
        Ok(())
    }
}

fn macro_name<'a>(directive: &Token, arguments: &'a [Token]) -> Fallible<&'a Token> {
    let name = arguments.first().filter(|name| name.kind == Kind::Word);
    name.ok_or_else(|| directive.span.fault(format!("`#{}` needs a name", directive.text)))
}
