//! Keeps a matrix that is not square in the corner of the smallest square one that holds it.
//!
//! What works component by component needs no change. Everything else reads only the real columns
//! and rows, so what the rest holds never matters.

use super::places::spell_out;
use super::walk::{self, Order};
use crate::source::Fallible;
use crate::tree::{Action, Builtin, Element, Expr, Module, Op, Operator, Storage, Type};

pub fn run(module: &mut Module) -> Fallible<()> {
    walk::expressions(module, Order::OperandsLast, |module, expr| {
        if expr.op == Op::Assign(Some(Operator::Multiply)) && is_product(expr) && is_involved(expr)
        {
            spell_out(module, expr);
        }
        Ok(())
    })?;
    walk::expressions(module, Order::OperandsFirst, |module, expr| {
        match expr.op {
            Op::Index => narrow_column(expr),
            _ if !is_involved(expr) => {}
            Op::Construct if expr.ty.scalar().is_some() => replace(module, expr, construct),
            Op::Binary(Operator::Multiply) if is_product(expr) => replace(module, expr, multiply),
            Op::Binary(Operator::Equal) => replace(module, expr, equal),
            Op::Binary(Operator::NotEqual) => {
                replace(module, expr, |operands, ty| equal(operands, ty).negated())
            }
            _ => {}
        }
        Ok(())
    })?;
    walk::retype(module, square)
}

fn square(element: Element) -> Element {
    match element {
        Element::Matrix(columns, rows) => Element::Matrix(columns.max(rows), columns.max(rows)),
        other => other,
    }
}

fn is_non_square(expr: &Expr) -> bool {
    expr.ty.is_matrix() && expr.ty.element.is_non_square()
}

fn is_involved(expr: &Expr) -> bool {
    is_non_square(expr) || expr.operands.iter().any(is_non_square)
}

fn is_product(expr: &Expr) -> bool {
    expr.operands.iter().all(|operand| operand.ty.size() > 1)
}

/// `m[i]` becomes `m[i].xy`, but `m[i][j]` stays: not every driver can write to `.xy[j]`.
fn narrow_column(access: &mut Expr) {
    let whole = &mut access.operands[0];
    if is_non_square(whole) {
        let rows = access.ty.size();
        access.ty = Type::floats(whole.ty.size().max(rows));
        *access = access.take().lanes(0, rows);
    } else if whole.op == Op::Swizzle([0, 1, 2, 3]) && whole.operands[0].op == Op::Index {
        *whole = whole.operands[0].take();
    }
}

/// Passes the operands to a function that returns `rule` of them.
fn replace(module: &mut Module, expr: &mut Expr, rule: fn(&[Expr], Type) -> Expr) {
    let parameters: Vec<_> = expr.operands.iter().map(|it| (Storage::In, it.ty)).collect();
    let (op, ty) = (expr.op, expr.ty);
    let function = module.shared_helper(format!("matrix {op:?} {ty:?} {parameters:?}"), |module| {
        module.add_helper_function("matrix", ty, &parameters, |_, operands| {
            vec![Action::Return(Some(rule(operands, ty))).at(expr.span)]
        })
    });
    (expr.op, expr.is_constant) = (Op::Call(function), false);
}

fn columns(matrix: &Expr) -> impl Iterator<Item = Expr> {
    (0..matrix.ty.size()).map(|at| matrix.clone().item(Expr::int(at, matrix.span)))
}

fn scalars(value: &Expr) -> Vec<Expr> {
    match value.ty.is_matrix() {
        true => columns(value).flat_map(|column| scalars(&column)).collect(),
        false => (0..value.ty.size()).map(|lane| value.clone().lanes(lane, 1)).collect(),
    }
}

/// The square matrix that holds these columns of a `ty`.
fn from_columns(columns: Vec<Expr>, ty: Type) -> Expr {
    let (padded, span) = (Type::from(square(ty.element)), columns[0].span);
    let zeros = |count| vec![Expr::literal(0.0, Type::FLOAT, span); usize::from(count)];
    let mut parts = Vec::new();
    for column in columns {
        parts.push(column);
        parts.extend(zeros(padded.size() - ty.rows()));
    }
    parts.extend(zeros(padded.size() * (padded.size() - ty.size())));
    Expr::new(Op::Construct, parts, padded, span)
}

fn construct(operands: &[Expr], ty: Type) -> Expr {
    let (first, span) = (&operands[0], operands[0].span);
    let given: Vec<_> = operands.iter().flat_map(scalars).collect();
    if !ty.is_matrix() {
        return Expr::new(Op::Construct, given[..ty.components()].to_vec(), ty, span);
    }
    let number = |value: bool| Expr::literal(value.into(), Type::FLOAT, span);
    let entry = |column: u8, row: u8| match operands {
        [_] if first.ty.is_matrix() => match column < first.ty.size() && row < first.ty.rows() {
            true => given[usize::from(column * first.ty.rows() + row)].clone(),
            false => number(column == row),
        },
        [_] if given.len() == 1 && column == row => first.clone(),
        [_] if given.len() == 1 => number(false),
        _ => given[usize::from(column * ty.rows() + row)].clone(),
    };
    let column = |column| {
        let entries = (0..ty.rows()).map(|row| entry(column, row)).collect();
        Expr::new(Op::Construct, entries, Type::floats(ty.rows()), span)
    };
    from_columns((0..ty.size()).map(column).collect(), ty)
}

fn multiply(operands: &[Expr], ty: Type) -> Expr {
    let (left, right) = (&operands[0], &operands[1]);
    let transform = |vector: &Expr| {
        let terms = columns(left).zip(scalars(vector));
        let terms = terms.map(|(column, weight)| column.binary(Operator::Multiply, weight));
        terms.reduce(|sum, term| sum.binary(Operator::Add, term)).expect("a matrix has columns")
    };
    if !left.ty.is_matrix() {
        let dot = |column| Expr::builtin(Builtin::Dot, vec![left.clone(), column], Type::FLOAT);
        Expr::new(Op::Construct, columns(right).map(dot).collect(), ty, left.span)
    } else if right.ty.is_matrix() {
        from_columns(columns(right).map(|column| transform(&column)).collect(), ty)
    } else {
        transform(right)
    }
}

fn equal(operands: &[Expr], _: Type) -> Expr {
    let pairs = columns(&operands[0]).zip(columns(&operands[1]));
    let tests = pairs.map(|(left, right)| left.binary(Operator::Equal, right)).collect();
    Expr::joined(tests, Operator::And).expect("a matrix has columns")
}
