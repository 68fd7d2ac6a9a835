//! Variables, functions, types and qualifiers.

use super::{Parser, is_keyword, is_old_type};
use crate::front::syntax::{
    Brackets, Declaration, Declarator, Element, Function, Qualifiers, Specifier, Variables,
};
use crate::limits;
use crate::source::Fallible;
use crate::tree::{Precision, Storage};

/// A struct's definition counts as this many levels of the tree: reading one takes much stack.
const STRUCT_LEVELS: usize = limits::NESTING / (2 * limits::NESTED_DEFINITIONS);

fn storage(word: &str) -> Option<Storage> {
    Some(match word {
        "const" => Storage::Const,
        "uniform" => Storage::Uniform,
        "varying" => Storage::Varying,
        "attribute" => Storage::Attribute,
        "in" => Storage::In,
        "out" => Storage::Out,
        "inout" => Storage::InOut,
        _ => return None,
    })
}

/// Whether it is `struct`, or one of ES 1.00's qualifiers.
pub fn begins_specifier(word: &str) -> bool {
    matches!(word, "struct" | "invariant")
        || storage(word).is_some()
        || word.parse::<Precision>().is_ok()
}

impl<'a> Parser<'a> {
    /// Whether the statement that comes next is a declaration, and not an expression.
    pub(super) fn is_declaration(&self) -> bool {
        let first = self.peek();
        if !self.is_word_at(self.at) || is_keyword(first) {
            return first == "precision" || begins_specifier(first);
        }
        let is_array = self.text_at(self.at + 1) == "[";
        let next = if is_array { self.after_brackets(self.at + 1) } else { self.at + 1 };
        self.is_word_at(next) || is_old_type(first) && self.text_at(next) != "("
    }

    /// With its `;`, or its function's body.
    pub(super) fn declaration(&mut self) -> Fallible<Box<Declaration<'a>>> {
        let (start, first) = (self.span(), self.at);
        if self.skip("precision") {
            let what = "`highp`, `mediump` or `lowp`";
            let precision = self.peek().parse().map_err(|_| self.expected(what))?;
            self.at += 1;
            let specifier = self.specifier_with(Qualifiers::default())?;
            return self.expect(";").map(|()| Declaration::Precision(precision, specifier).into());
        }
        if self.peek() == "invariant" && matches!(self.text_at(self.at + 2), ";" | ",") {
            self.at += 1;
            let mut names = vec![self.name()?];
            while self.goes_on(";")? {
                names.push(self.name()?);
            }
            return Ok(Declaration::Invariant(names).into());
        }
        let qualifiers = self.qualifiers()?;
        if self.at > first && self.peek() == ";" {
            return start.refuse("this declares nothing");
        }
        let specifier = self.specifier_with(qualifiers)?;
        if specifier.qualifiers.storage.is_some() && self.peek() == "{" {
            return start.refuse("GLSL ES 1.00 has no interface blocks");
        }
        Ok(Box::new(if self.is_word_at(self.at) && self.text_at(self.at + 1) == "(" {
            Declaration::Function(self.function(specifier)?)
        } else {
            Declaration::Variables(self.variables(specifier)?)
        }))
    }

    fn variables(&mut self, specifier: Specifier<'a>) -> Fallible<Variables<'a>> {
        let mut declarators = Vec::new();
        // The grammar lets the first name be left out, as it is in `struct S { int a; };`.
        let mut has_more = !matches!(self.peek(), ";" | ",") || self.goes_on(";")?;
        while has_more {
            let mut declarator = self.declarator()?;
            if self.skip("=") {
                if self.peek() == "{" {
                    let why = "GLSL ES has no `{ }` initialisers: write `float[](1.0, 2.0)`";
                    return self.span().refuse(why);
                }
                declarator.value = Some(self.item()?);
            }
            declarators.push(declarator);
            has_more = self.goes_on(";")?;
        }
        Ok(Variables { specifier, declarators })
    }

    fn function(&mut self, result: Specifier<'a>) -> Fallible<Function<'a>> {
        let (name, mut parameters) = (self.name()?, Vec::new());
        if self.depth > 0 {
            let why = "a function cannot be declared inside another: is a `}` missing above?";
            return result.span.refuse(why);
        }
        self.expect("(")?;
        let mut has_more = !self.skip(")");
        while has_more {
            let specifier = self.specifier()?;
            let declarator = self.is_word_at(self.at).then(|| self.declarator()).transpose()?;
            parameters.push((specifier, declarator));
            has_more = self.goes_on(")")?;
        }
        let body = match self.peek() {
            "{" => Some(self.block()?),
            _ if self.skip(";") => None,
            _ => return Err(self.expected_one_of(&["{", ";"])),
        };
        Ok(Function { result, name, parameters, body })
    }

    /// A name and its brackets, without any initialiser.
    pub(super) fn declarator(&mut self) -> Fallible<Declarator<'a>> {
        Ok(Declarator { name: self.name()?, brackets: self.brackets()?, value: None })
    }

    fn brackets(&mut self) -> Fallible<Option<Brackets<'a>>> {
        let span = self.span();
        if !self.skip("[") {
            return Ok(None);
        }
        let size = (self.peek() != "]").then(|| self.item()).transpose()?;
        self.expect("]")?;
        if self.peek() == "[" {
            return span.refuse(crate::front::types::NO_ARRAYS_OF_ARRAYS);
        }
        Ok(Some(Brackets { size, span }))
    }

    pub(super) fn specifier(&mut self) -> Fallible<Specifier<'a>> {
        let qualifiers = self.qualifiers()?;
        self.specifier_with(qualifiers)
    }

    fn specifier_with(&mut self, qualifiers: Qualifiers<'a>) -> Fallible<Specifier<'a>> {
        let span = self.span();
        let element = if self.skip("struct") {
            self.structure()?
        } else {
            Element::Named(self.word("a type")?)
        };
        Ok(Specifier { qualifiers, element, brackets: self.brackets()?, span })
    }

    /// What follows `struct`.
    fn structure(&mut self) -> Fallible<Element<'a>> {
        self.descend(STRUCT_LEVELS)?;
        let (name, mut lines) =
            ((self.peek() != "{").then(|| self.name()).transpose()?, Vec::new());
        self.expect("{")?;
        while !self.skip("}") {
            let (specifier, mut declarators) = (self.specifier()?, vec![self.declarator()?]);
            while self.goes_on(";")? {
                declarators.push(self.declarator()?);
            }
            lines.push(Variables { specifier, declarators });
        }
        self.depth -= STRUCT_LEVELS;
        Ok(Element::Struct(name, lines))
    }

    /// They may come in any order, as in later versions of GLSL.
    fn qualifiers(&mut self) -> Fallible<Qualifiers<'a>> {
        let mut all = Qualifiers::default();
        loop {
            let next = self.text_at(self.at + 1);
            let interpolates = matches!(next, "in" | "out" | "varying" | "centroid");
            match self.peek() {
                word if let Some(storage) = storage(word) => all.storage = Some(storage),
                word if let Ok(precision) = word.parse() => all.precision = Some(precision),
                "invariant" => all.is_invariant = true,
                "flat" if interpolates => {
                    let why = "OpenGL ES 2.0 interpolates every varying: it has no `flat`";
                    return self.span().refuse(why);
                }
                "smooth" | "centroid" if interpolates => {}
                "layout" if next == "(" => {
                    self.layout(&mut all)?;
                    continue;
                }
                _ => return Ok(all),
            }
            self.at += 1;
        }
    }

    fn layout(&mut self, qualifiers: &mut Qualifiers<'a>) -> Fallible<()> {
        qualifiers.layout = Some(self.span());
        self.at += 2;
        loop {
            let name = self.name()?;
            let value = self.skip("=").then(|| self.item()).transpose()?;
            if name.is("location") {
                qualifiers.location = value.map(Box::new);
            }
            if !self.goes_on(")")? {
                return Ok(());
            }
        }
    }
}
