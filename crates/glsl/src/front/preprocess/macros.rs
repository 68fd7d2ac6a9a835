//! Macro definitions and their expansion, within a budget.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use smol_str::SmolStr;

use super::token::{Kind, Token, tokenize};
use crate::limits;
use crate::source::{Fallible, Sources, Span};

struct Macro {
    /// Each parameter's position. `None` for a macro without brackets.
    parameters: Option<HashMap<SmolStr, usize>>,
    body: Vec<Token>,
}

/// What is left to read, last first.
enum Pending {
    Token(Token),
    EndOf(SmolStr),
}

#[derive(Default)]
pub struct Macros {
    defined: HashMap<SmolStr, Rc<Macro>>,
    expanding: HashSet<SmolStr>,
    tokens_spent: usize,
    /// What `##` has made.
    pub pasted: HashSet<SmolStr>,
    /// The name in each `#define` that changed what a macro means, which GLSL forbids.
    pub redefined: Vec<Token>,
}

impl Macros {
    pub fn is_defined(&self, name: &str) -> bool {
        name == "__LINE__" || self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// `rest` is what follows the name in a `#define`.
    pub fn define(&mut self, name: &Token, rest: &[Token]) -> Fallible<()> {
        let (mut parameters, mut body) = (None, rest);
        if rest.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let Some(close) = rest.iter().position(|token| token.is(")")) else {
                return name.span.refuse("the macro's parameters have no closing `)`");
            };
            let mut names = HashMap::new();
            for parameter in rest[1..close].split(|token| token.is(",")) {
                match parameter {
                    [] if close == 1 => {}
                    [word] if word.kind == Kind::Word && !names.contains_key(&word.text) => {
                        names.insert(word.text.clone(), names.len());
                    }
                    _ => return name.span.refuse("a macro's parameters must be distinct names"),
                }
            }
            (parameters, body) = (Some(names), &rest[close + 1..]);
        }
        let words = |body: &[Token]| Vec::from_iter(body.iter().map(|it| it.text.clone()));
        if let Some(earlier) = self.defined.get(&name.text)
            && (earlier.parameters != parameters || words(&earlier.body) != words(body))
            // A host may set its own macros as often as it likes.
            && name.span != Span::default()
        {
            self.redefined.push(name.clone());
        }
        self.defined.insert(name.text.clone(), Rc::new(Macro { parameters, body: body.to_vec() }));
        Ok(())
    }

    pub fn expand(&mut self, tokens: &[Token], sources: &Sources) -> Fallible<Vec<Token>> {
        self.expand_nested(tokens, sources, 0)
    }

    fn expand_nested(
        &mut self,
        tokens: &[Token],
        sources: &Sources,
        depth: usize,
    ) -> Fallible<Vec<Token>> {
        let mut pending: Vec<_> = tokens.iter().rev().cloned().map(Pending::Token).collect();
        let mut output = Vec::with_capacity(tokens.len());
        while let Some(token) = self.next(&mut pending) {
            if token.kind != Kind::Symbol && token.text.len() > limits::TOKEN_BYTES {
                return token
                    .span
                    .refuse(format!("this is longer than {} characters", limits::TOKEN_BYTES));
            }
            let is_live = token.kind == Kind::Word && !token.is_spent;
            let Some(called) = is_live.then(|| self.defined.get(&token.text).cloned()).flatten()
            else {
                let is_line = token.is("__LINE__");
                output.push(if is_line {
                    Token::number(sources.line(token.span), token.span)
                } else {
                    token
                });
                continue;
            };
            let mut arguments = Vec::new();
            if let Some(parameters) = &called.parameters {
                let next = self.next(&mut pending);
                if !next.as_ref().is_some_and(|next| next.is("(")) {
                    pending.extend(next.map(Pending::Token));
                    output.push(token);
                    continue;
                }
                arguments = self.arguments(&token, parameters.len(), &mut pending)?;
            }
            if depth > limits::NESTED_DEFINITIONS {
                let most = limits::NESTED_DEFINITIONS;
                return token.span.refuse(format!("macro calls are nested more than {most} deep"));
            }
            let expanded =
                arguments.iter().map(|tokens| self.expand_nested(tokens, sources, depth + 1));
            let expanded = expanded.collect::<Fallible<Vec<_>>>()?;
            let replacement = self.substitute(&called, &arguments, &expanded, token.span)?;
            self.expanding.insert(token.text.clone());
            pending.push(Pending::EndOf(token.text));
            pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn next(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::EndOf(name) => _ = self.expanding.remove(&name),
                Pending::Token(mut token) => {
                    token.is_spent |=
                        token.kind == Kind::Word && self.expanding.contains(&token.text);
                    return Some(token);
                }
            }
        }
    }

    fn arguments(
        &mut self,
        name: &Token,
        wanted: usize,
        pending: &mut Vec<Pending>,
    ) -> Fallible<Vec<Vec<Token>>> {
        let (mut arguments, mut current, mut open) = (Vec::new(), Vec::new(), 0);
        loop {
            self.spend(1, name.span)?;
            let Some(token) = self.next(pending) else {
                return name.span.refuse(format!("the call of macro `{}` has no `)`", name.text));
            };
            match token.text.as_str() {
                ")" if open == 0 => break,
                "," if open == 0 => arguments.push(std::mem::take(&mut current)),
                text => {
                    open += i32::from(text == "(") - i32::from(text == ")");
                    current.push(token);
                }
            }
        }
        if wanted > 0 || !current.is_empty() {
            arguments.push(current);
        }
        if arguments.len() != wanted {
            let (macro_name, given) = (&name.text, arguments.len());
            return name
                .span
                .refuse(format!("macro `{macro_name}` takes {wanted} arguments, not {given}"));
        }
        Ok(arguments)
    }

    /// The body's own tokens take the place of the call, so that errors point at the use.
    fn substitute(
        &mut self,
        called: &Macro,
        written: &[Vec<Token>],
        expanded: &[Vec<Token>],
        call: Span,
    ) -> Fallible<Vec<Token>> {
        let is_paste = |at: usize| called.body.get(at).is_some_and(|token| token.is("##"));
        let mut output: Vec<Token> = Vec::new();
        for (at, token) in called.body.iter().enumerate().filter(|(at, _)| !is_paste(*at)) {
            let joins = is_paste(at.wrapping_sub(1));
            let own = [Token { span: call, ..token.clone() }];
            let mut tokens =
                match called.parameters.as_ref().and_then(|names| names.get(&token.text)) {
                    Some(&index) if joins || is_paste(at + 1) => &written[index][..],
                    Some(&index) => &expanded[index],
                    None => &own,
                };
            self.spend(tokens.len() + 1, call)?;
            if joins
                && let [right, rest @ ..] = tokens
                && let Some(left) = output.pop()
            {
                let joined = format!("{}{}", left.text, right.text);
                self.spend(joined.len(), call)?;
                self.pasted.insert(joined.as_str().into());
                output.extend(
                    tokenize(&joined, call).into_iter().map(|token| Token { span: call, ..token }),
                );
                tokens = rest;
            }
            output.extend_from_slice(tokens);
        }
        Ok(output)
    }

    fn spend(&mut self, tokens: usize, span: Span) -> Fallible<()> {
        self.tokens_spent += tokens;
        if self.tokens_spent > limits::EXPANDED_TOKENS {
            return span
                .refuse(format!("macros expand to more than {} tokens", limits::EXPANDED_TOKENS));
        }
        Ok(())
    }
}
