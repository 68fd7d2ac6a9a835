//! Writes the code that works terms out where they were placed, and that reads them.

use std::collections::{BTreeSet, HashMap};

use super::placement::Placement;
use super::terms::{Formula, HUGE, Input, Kind, Term, Terms};
use crate::lower::{self, walk};
use crate::source::{Fallible, Span};
use crate::tree::arithmetic::Primitive;
use crate::tree::{
    Action, Builtin, Expr, Module, Op, Operator, Origin, Precision, Statement, Storage, Type,
    Variable, VariableId,
};

/// The array of uniforms that holds what the CPU works out.
pub const TERMS: &str = "rg_terms";
/// Operations inside one another in one statement.
const MOST_DEPTH: usize = 6;

/// The terms that one stage can read so far. Each is a component of a variable.
#[derive(Default)]
struct Shelf {
    vectors: Vec<Expr>,
    places: HashMap<Term, (usize, u8)>,
}

impl Shelf {
    fn add(&mut self, vector: Expr, terms: impl IntoIterator<Item = (Term, u8)>) {
        for (term, lane) in terms {
            self.places.entry(term).or_insert((self.vectors.len(), lane));
        }
        self.vectors.push(vector);
    }

    fn add_row(&mut self, vector: Expr, row: &[Term]) {
        self.add(vector, row.iter().copied().zip(0..));
    }

    /// Adds the inputs among `wanted`. `find` gives the value of a fragment shader's variable here.
    fn add_inputs(
        &mut self,
        terms: &Terms,
        wanted: &BTreeSet<Term>,
        mut find: impl FnMut(VariableId) -> Expr,
    ) {
        let inputs = wanted.iter().filter_map(|&term| match terms[term].formula.kind {
            Kind::Input(input) => Some((input, term)),
            _ => None,
        });
        let inputs = Vec::from_iter(inputs.filter(|(_, term)| !self.places.contains_key(term)));
        for own in inputs.chunk_by(|one, next| one.0.variable == next.0.variable) {
            let whole = find(own[0].0.variable);
            let rows = usize::from(whole.ty.rows());
            for column in own.chunk_by(|one, next| one.0.lane / rows == next.0.lane / rows) {
                let index = Expr::int((column[0].0.lane / rows) as u32, whole.span);
                let vector =
                    if whole.ty.is_matrix() { whole.clone().item(index) } else { whole.clone() };
                self.add(
                    vector,
                    column.iter().map(|&(Input { lane, .. }, term)| (term, (lane % rows) as u8)),
                );
            }
        }
    }

    /// A value of type `ty` whose components are these terms.
    fn read(&self, terms: &Terms, wanted: &[Term], ty: Type, span: Span) -> Expr {
        let vector_of = |term: &Term| self.places.get(term).map(|it| it.0);
        let runs = wanted.chunks(ty.rows().into()).flat_map(|column| {
            column.chunk_by(|one, next| {
                vector_of(one)
                    .is_some_and(|at| vector_of(next) == Some(at) && self.vectors[at].ty.size() > 1)
            })
        });
        let mut parts = Vec::from_iter(runs.map(|run| {
            let Some(at) = vector_of(&run[0]) else {
                return Expr::literal(
                    terms.as_constant(run[0]).unwrap_or(0.0),
                    ty.component(),
                    span,
                );
            };
            let lanes = Vec::from_iter(run.iter().map(|term| self.places[term].1));
            let part = Expr { span, ..self.vectors[at].clone().swizzled(&lanes) };
            if ty.is_float() || !part.ty.is_float() {
                return part;
            }
            // Interpolation may leave a whole number a little short.
            let raised = part.binary(Operator::Add, Expr::literal(0.25, Type::FLOAT, span));
            Expr::builtin(Builtin::Floor, vec![raised], Type::floats(lanes.len() as u8))
        }));
        match parts.len() {
            1 => parts.remove(0).converted(ty),
            _ => Expr::new(Op::Construct, parts, ty, span),
        }
    }

    /// The statements that work out `computed`. Those of them that are `needed` are then on the shelf.
    fn compute(
        &mut self,
        module: &mut Module,
        terms: &Terms,
        computed: &BTreeSet<Term>,
        needed: &[Term],
    ) -> Vec<Statement> {
        let (span, mut uses) = (module.signature(module.main).span, HashMap::<Term, usize>::new());
        for &term in
            computed.iter().flat_map(|&it| &terms[it].formula.operands).chain(needed).chain(needed)
        {
            *uses.entry(term).or_default() += 1;
        }
        // A term that is used once waits here, to be written inside its user.
        let (mut waiting, mut statements) = (HashMap::<Term, (Expr, usize)>::new(), Vec::new());
        for &term in computed.iter().filter(|&&term| !terms[term].formula.operands.is_empty()) {
            let operand = |it: &Term| {
                waiting.remove(it).unwrap_or_else(|| {
                    (self.read(terms, &[*it], type_of(&terms[*it].formula), span), 0)
                })
            };
            let (operands, depths): (Vec<_>, Vec<_>) =
                terms[term].formula.operands.iter().map(operand).unzip();
            let (value, depth) = (
                spelled(&terms[term].formula, operands, span),
                depths.into_iter().max().unwrap_or(0) + 1,
            );
            if uses.get(&term) == Some(&1) && depth < MOST_DEPTH {
                waiting.insert(term, (value, depth));
            } else {
                let variable = module.add_helper_global("term", value.ty, Storage::Global, span);
                statements.push(variable.clone().assign(value).into());
                self.add_row(variable, &[term]);
            }
        }
        statements
    }
}

fn type_of(formula: &Formula) -> Type {
    Type::vector(formula.scalar, 1)
}

/// The code of one step, on operands that are ints or floats.
fn spelled(formula: &Formula, mut operands: Vec<Expr>, span: Span) -> Expr {
    let op = match formula.kind {
        Kind::Step(Primitive::Binary(Operator::And)) => Op::Builtin(Builtin::Min),
        Kind::Step(Primitive::Binary(Operator::Or)) => Op::Builtin(Builtin::Max),
        Kind::Step(Primitive::Binary(operator)) if !operator.is_arithmetic() => {
            let test = if operator == Operator::Xor { Operator::NotEqual } else { operator };
            return Expr::new(Op::Binary(test), operands, Type::BOOL, span).converted(Type::FLOAT);
        }
        Kind::Step(Primitive::Binary(operator)) => Op::Binary(operator),
        Kind::Step(Primitive::Function(builtin)) => Op::Builtin(builtin),
        Kind::Step(Primitive::Select) => {
            let half = Expr::literal(0.5, Type::FLOAT, span);
            operands[0] = operands[0].take().binary(Operator::Greater, half);
            Op::Select
        }
        _ => Op::Construct,
    };
    Expr::new(op, operands, type_of(formula), span)
}

/// Replaces the fragment shader's leaves, and gives it what they need. Returns its new varyings.
pub fn to_fragment(
    fragment: &mut Module,
    terms: &Terms,
    leaves: &HashMap<VariableId, Vec<Term>>,
    groups: &[Vec<Term>],
    placement: &Placement,
) -> Fallible<Vec<VariableId>> {
    let (span, mut shelf, mut varyings) = (fragment.entry_span(), Shelf::default(), Vec::new());
    for (at, row) in placement.varyings.iter().enumerate() {
        let varying = fragment.add_helper_global(
            "varying",
            Type::floats(row.len() as u8),
            Storage::Varying,
            span,
        );
        varyings.extend(varying.root());
        fragment.variables[varyings[at]].output_name = format!("rg_passed{at}").into();
        shelf.add_row(varying, row);
    }
    if !placement.uniforms.is_empty() {
        let ty = Type { length: Some(placement.uniforms.len()), ..Type::floats(4) };
        let array = fragment.add_helper_uniform(TERMS, ty, span);
        for (row, at) in placement.uniforms.iter().zip(0u32..) {
            shelf.add_row(array.clone().item(Expr::int(at, span)), row);
        }
    }
    let needed = groups.concat();
    let all = terms.closure(needed.iter().copied(), |term| shelf.places.contains_key(&term));
    shelf.add_inputs(terms, &all, |id| fragment.read(id, span));
    let statements = shelf.compute(fragment, terms, &all, &needed);
    walk::expressions(fragment, walk::Order::OperandsFirst, |_, expr| {
        if let Op::Variable(id) = expr.op
            && let Some(wanted) = leaves.get(&id)
        {
            *expr = shelf.read(terms, wanted, expr.ty, expr.span);
        }
        Ok(())
    })?;
    lower::run_first(fragment, statements);
    Ok(varyings)
}

/// Makes the vertex shader work out the rows of the fragment shader's new `varyings`.
pub fn to_vertex(
    vertex: &mut Module,
    fragment: &Module,
    terms: &Terms,
    rows: &[(VariableId, &Vec<Term>)],
    viewport: Option<VariableId>,
) {
    let (span, mut shelf) = (vertex.signature(vertex.main).span, Shelf::default());
    let needed = Vec::from_iter(rows.iter().flat_map(|it| it.1.iter().copied()));
    let all = terms.closure(needed.iter().copied(), |_| false);
    shelf.add_inputs(terms, &all, |id| {
        match viewport.zip(vertex.language_variable("gl_Position")) {
            Some((viewport, position)) if fragment.variables[id].origin == Origin::Language => {
                let half = || Expr::literal(0.5, Type::FLOAT, span);
                let share =
                    vertex.read(position, span).lanes(0, 2).binary(Operator::Multiply, half());
                let size = twin(vertex, &fragment.variables[viewport]).lanes(0, 2);
                share.binary(Operator::Add, half()).binary(Operator::Multiply, size)
            }
            _ => twin(vertex, &fragment.variables[id]),
        }
    });
    let mut statements = shelf.compute(vertex, terms, &all, &needed);
    for &(id, row) in rows {
        let varying = twin(vertex, &fragment.variables[id]);
        let mut value = shelf.read(terms, row, varying.ty, span);
        if row.iter().any(|&it| terms.is_uniform(it) && !terms[it].range.is_finite()) {
            let [low, high] = [-HUGE, HUGE].map(|it| Expr::literal(it, Type::FLOAT, span));
            value = Expr::builtin(Builtin::Clamp, vec![value, low, high], varying.ty);
        }
        statements.push(varying.assign(value).into());
    }
    lower::run_last(vertex, statements);
}

/// The vertex shader's own uniform or varying of that name, which is declared if it is new.
fn twin(vertex: &mut Module, theirs: &Variable) -> Expr {
    let span = vertex.signature(vertex.main).span;
    let own = vertex
        .global_variables()
        .find(|(_, own)| own.output_name == theirs.output_name)
        .map(|it| it.0);
    let id = own.unwrap_or_else(|| {
        let id = vertex.variables.push(Variable { span, ..theirs.clone() });
        vertex.globals.insert(0, Action::Declare(id, None).at(span));
        id
    });
    vertex.variables[id].precision = theirs.precision.and(Some(Precision::High));
    vertex.read(id, span)
}
