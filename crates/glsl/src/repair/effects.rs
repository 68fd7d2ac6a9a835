//! What can be told of a shader's variables without running through it.

use std::collections::{BTreeSet, HashSet};

use crate::tree::{
    ByFunction, Element, Expr, FunctionId, Module, Op, Operator, Origin, Statement, Storage, Type,
    Usage, VariableId, constant, visit_expressions, visit_statements,
};

pub type Variables = BTreeSet<VariableId>;

const MOST_COMPONENTS: usize = 64;

pub struct Effects {
    /// By function, through its calls too: the globals that it writes, and those that it names.
    pub writes: ByFunction<Variables>,
    pub names: ByFunction<Variables>,
    /// The variables that are left to hold their values as written.
    unfollowed: HashSet<VariableId>,
}

impl Effects {
    pub fn of(module: &Module) -> Self {
        let none = module.functions.each(Variables::new());
        let mut effects = Self { writes: none.clone(), names: none, unfollowed: HashSet::new() };
        for id in Usage::of(module).reached() {
            let (mut writes, mut names) = (Variables::new(), Variables::new());
            visit_statements(module.body(id), &mut |statement| {
                for expr in statement.parts().0 {
                    let (named, written) = effects.survey(module, expr);
                    names.extend(named);
                    writes.extend(written);
                }
            });
            for set in [&mut writes, &mut names] {
                set.retain(|&id| module.variables[id].storage == Storage::Global);
            }
            (effects.writes[id], effects.names[id]) = (writes, names);
        }
        effects
    }

    /// The variables that an expression names, and those that it writes.
    fn survey(&mut self, module: &Module, expr: &Expr) -> (Variables, Variables) {
        // Drivers disagree on what `a + (a = b)` reads, so `a` is left for the driver to decide.
        let is_in_order = matches!(
            expr.op,
            Op::Assign(None)
                | Op::Select
                | Op::Binary(Operator::Comma | Operator::And | Operator::Or)
        );
        let (mut named, mut written) = (Variables::new(), Variables::new());
        for operand in &expr.operands {
            let (its_named, its_written) = self.survey(module, operand);
            if !is_in_order {
                self.unfollowed.extend(named.intersection(&its_written));
            }
            named.extend(its_named);
            written.extend(its_written);
        }
        for target in module.targets(expr) {
            let is_dynamic = |it: &Expr| {
                it.op == Op::Index && constant::scalar(module, &it.operands[1]).is_none()
            };
            self.unfollowed.extend(target.root().filter(|_| target.any(&is_dynamic)));
            written.extend(target.root());
        }
        match expr.op {
            Op::Variable(id) => _ = named.insert(id),
            Op::Call(id) => {
                named.extend(&self.names[id]);
                written.extend(&self.writes[id]);
            }
            _ => {}
        }
        (named, written)
    }

    pub fn follows(&self, module: &Module, id: VariableId) -> bool {
        let variable = &module.variables[id];
        let is_special = variable.origin == Origin::Language
            && !["gl_FragColor", "gl_FragCoord"].contains(&&*variable.name);
        lane_count(module, variable.ty) > 0 && !is_special && !self.unfollowed.contains(&id)
    }

    /// The variables that these statements may write.
    pub fn written_in(&self, module: &Module, block: &[Statement]) -> Variables {
        let mut written = Variables::new();
        visit_expressions(block, &mut |expr| {
            written.extend(module.targets(expr).filter_map(Expr::root));
            if let Op::Call(id) = expr.op {
                written.extend(self.writes_of(id));
            }
        });
        written
    }

    /// A helper that was added after the survey writes nothing.
    fn writes_of(&self, function: FunctionId) -> impl Iterator<Item = VariableId> {
        self.writes.get(function).into_iter().flatten().copied()
    }
}

/// The numbers in a value of this type, or 0 if it is not followed: arrays and samplers are not.
pub fn lane_count(module: &Module, ty: Type) -> usize {
    match ty.element {
        Element::Struct(id) if ty.length.is_none() && module.components(ty) <= MOST_COMPONENTS => {
            let fields = module.structs[id].fields.iter();
            let counts = fields.map(|&field| lane_count(module, module.variables[field].ty));
            counts.map(|count| (count > 0).then_some(count)).sum::<Option<_>>().unwrap_or(0)
        }
        _ if ty.scalar().is_some() => ty.components(),
        _ => 0,
    }
}

/// Which of its operand's numbers a swizzle, field or index picks. `index` is the index, if known.
pub fn lanes_named(module: &Module, access: &Expr, index: Option<f64>) -> Option<Vec<usize>> {
    let (count, whole) = (lane_count(module, access.ty), access.operands[0].ty);
    let first = match (access.op, whole.element) {
        _ if lane_count(module, whole) == 0 => return None,
        (Op::Swizzle(lanes), _) => {
            return Some(lanes[..count].iter().map(|&it| it.into()).collect());
        }
        (Op::Field(field), Element::Struct(id)) => module.field_offset(id, field),
        _ => count * (index? as usize).min(usize::from(whole.size()) - 1),
    };
    Some((first..first + count).collect())
}
