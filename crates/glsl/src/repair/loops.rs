//! Loops. One stays a loop, unless unrolling it takes enough out of it.

use super::emitter::Tally;
use super::specialiser::Specialiser;
use super::statements::{Exit, as_statements, enclosed};
use super::terms::Term;
use super::values::{Lane, State};
use crate::source::{Fallible, Span};
use crate::tree::{
    Action, Expr, Jump, Loop, LoopForm, Operator, Statement, Storage, Type, cost, has_own_jump,
    loops, replace_own_jumps,
};

const MOST_TRIPS: usize = 128;
/// The operations that an unrolled loop may have if it saves work, and if it saves the picture.
const SIZE_FOR_SPEED: f64 = 1000.0;
const SIZE_FOR_PRECISION: f64 = 2000.0;
/// The share of the work that may be left in a loop that is unrolled for speed.
const WORTH_UNROLLING: f64 = 0.7;

/// One way to write a loop, with all that it changes in the specialiser.
struct Trial {
    code: Vec<Statement>,
    state: State,
    is_reachable: bool,
    returns: Vec<Exit>,
    /// Of all trips if it is unrolled, and else of one.
    tally: Tally,
}

impl Specialiser<'_> {
    #[inline(never)]
    pub fn repeat(&mut self, statement: &Statement, repeat: &Loop) -> Fallible<Vec<Statement>> {
        let outer =
            (std::mem::take(&mut self.flow.returns), std::mem::take(&mut self.flow.loop_exits));
        let (entry, mut tally) = (self.snapshot(), self.emitter.tally);
        let mut best = self.rolled(statement, repeat, &entry)?;
        let (each, mut trips) = (best.tally, cost::trips(self.emitter.module, repeat));
        let room = if each.losses > 0.0 { SIZE_FOR_PRECISION } else { SIZE_FOR_SPEED };
        let is_candidate =
            repeat.form != LoopForm::DoWhile && !has_own_jump(&repeat.body, Jump::Continue);
        if is_candidate
            && let Some((trial, count)) = self.unrolled(repeat, &entry, room, statement.span)?
        {
            let saves_picture = trial.tally.losses < each.losses * count;
            let saves_work = trial.tally.work <= each.work * count * WORTH_UNROLLING;
            trips = count;
            if saves_picture || saves_work && trial.tally.size <= SIZE_FOR_SPEED {
                (best, trips) = (trial, 1.0);
            }
        }
        tally.add(best.tally, trips);
        (self.flow.returns, self.flow.loop_exits) = outer;
        // A `break` of the loop around this one may pass its returns by.
        let is_sure = self.flow.loop_exits.is_empty();
        self.flow.returns.extend(
            best.returns.into_iter().map(|it| Exit { path: it.path.filter(|_| is_sure), ..it }),
        );
        (self.flow.state, self.flow.is_reachable, self.emitter.tally) =
            (best.state, best.is_reachable, tally);
        self.close(&repeat.setup);
        Ok(enclosed(best.code, statement.span))
    }

    fn begin(&mut self, state: &State) {
        self.spend(state.len() / 4);
        (self.flow.state, self.flow.is_reachable, self.emitter.tally) =
            (state.clone(), true, Tally::default());
        self.flow.returns.clear();
        self.flow.loop_exits.clear();
    }

    fn end(&mut self, code: Vec<Statement>) -> Trial {
        let (state, returns) =
            (std::mem::take(&mut self.flow.state), std::mem::take(&mut self.flow.returns));
        Trial {
            code,
            state,
            is_reachable: self.flow.is_reachable,
            returns,
            tally: self.emitter.tally,
        }
    }

    /// Every trip starts from one state. What the loop writes is unknown there, and keeps an offset
    /// only if the body hands the same one back.
    fn rolled(&mut self, statement: &Statement, repeat: &Loop, entry: &State) -> Fallible<Trial> {
        self.begin(entry);
        let (mut code, span) = (Vec::new(), statement.span);
        let is_counted = loops::counted(self.emitter.module, repeat).is_ok();
        if !is_counted {
            self.statements(&repeat.setup, &mut code)?;
        }
        let written = self.effects.written_in(self.emitter.module, std::slice::from_ref(statement));
        let (start, path) = (self.snapshot(), self.flow.path.take());
        let mut head = start.clone();
        for (_, lanes) in head.iter_mut().filter(|(id, _)| written.contains(id)) {
            lanes.iter_mut().for_each(|it| {
                *it = Lane { offset: it.offset, is_long: self.emitter.is_long(*it), ..Lane::PLAIN }
            });
        }
        // The trip is tried with the offsets that the loop starts with. Where it hands back others, it
        // is tried with those, and last with none.
        let mut attempts = 0;
        let mut looped = loop {
            let (looped, ends) = self.trip(repeat, is_counted, &head, span)?;
            let mut next = head.clone();
            for (id, lanes) in next.iter_mut().filter(|(id, _)| written.contains(id)) {
                for (at, lane) in lanes.iter_mut().enumerate() {
                    let mut offsets = ends.iter().map(|end| end[id][at].offset);
                    if let Some(other) =
                        offsets.rfind(|&other| !self.emitter.are_near(other, lane.offset))
                    {
                        lane.offset = if attempts == 0 { other } else { Term::ZERO };
                    }
                }
            }
            if next == head || attempts == 3 {
                break looped;
            }
            (head, attempts) = (next, attempts + 1);
        };
        if is_counted {
            looped.setup = repeat.setup.clone();
        }
        code.extend(as_statements(self.emitter.conversions(&start, &head, span)));
        code.push(Action::Loop(Box::new(looped)).at(span));
        (self.flow.state, self.flow.is_reachable, self.flow.path) = (head, true, path);
        Ok(self.end(code))
    }

    /// The loop, with each part going from `head` back to it, and the states that the parts end in.
    fn trip(
        &mut self,
        repeat: &Loop,
        is_counted: bool,
        head: &State,
        span: Span,
    ) -> Fallible<(Loop, Vec<State>)> {
        self.begin(head);
        let mut body = self.block(&repeat.body)?;
        let mut ends = Vec::from_iter(self.flow.loop_exits.drain(..).map(|exit| exit.state));
        self.finish_jumps(&mut body, &ends, head);
        if self.flow.is_reachable {
            ends.push(self.snapshot());
            body.extend(as_statements(self.emitter.conversions(&ends[ends.len() - 1], head, span)));
        }
        let (form, setup) = (repeat.form, Vec::new());
        let (mut condition, mut step) = (repeat.condition.clone(), repeat.step.clone());
        // A counted header stays as Appendix A needs it.
        for (part, is_test) in [(&mut condition, true), (&mut step, false)] {
            let Some(expr) = part.take_if(|_| !is_counted) else { continue };
            self.flow.state = head.clone();
            let value = self.evaluate(&expr)?;
            ends.push(self.snapshot());
            let mut steps = self.emitter.conversions(&ends[ends.len() - 1], head, span);
            *part = if is_test {
                let test = self.emitter.whole(value);
                Some(self.emitter.followed_by(test, steps))
            } else {
                steps.splice(..0, value.code.and_then(|code| self.emitter.effects_of(code)));
                Expr::joined(steps, Operator::Comma)
            };
        }
        Ok((Loop { form, setup, condition, step, body }, ends))
    }

    fn finish_jumps(&mut self, body: &mut Vec<Statement>, states: &[State], goal: &State) {
        let mut states = states.iter();
        replace_own_jumps(body, &mut |jump| {
            let state = states.next().expect("each jump has its state");
            as_statements(self.emitter.conversions(state, goal, jump.span)).chain([jump]).collect()
        });
    }

    /// With the number of trips. `None` if that is not a constant, or if the code outgrows `room`.
    fn unrolled(
        &mut self,
        repeat: &Loop,
        entry: &State,
        room: f64,
        span: Span,
    ) -> Fallible<Option<(Trial, f64)>> {
        self.begin(entry);
        let (mut code, mut trips, mut count) = (Vec::new(), Vec::new(), 0);
        self.statements(&repeat.setup, &mut code)?;
        let scope = self.snapshot();
        while self.flow.is_reachable {
            if let Some(condition) = &repeat.condition {
                let test = self.evaluate(condition)?;
                let answer =
                    test.lanes[0].rest.and_then(|term| self.emitter.terms.as_constant(term));
                self.discard(test, &mut trips);
                match answer {
                    None => return Ok(None),
                    Some(0.0) => break,
                    Some(_) => {}
                }
            }
            if count == MOST_TRIPS || self.emitter.tally.size > room || !self.has_time_for_trials()
            {
                return Ok(None);
            }
            trips.extend(enclosed(self.block(&repeat.body)?, span));
            if let Some(step) = repeat.step.as_ref().filter(|_| self.flow.is_reachable) {
                let value = self.evaluate(step)?;
                self.discard(value, &mut trips);
            }
            count += 1;
        }
        if !self.flow.loop_exits.is_empty() {
            trips = vec![self.breakable(trips, &scope, span)];
        }
        code.extend(trips);
        Ok((self.emitter.tally.size <= room).then(|| (self.end(code), count as f64)))
    }

    /// A loop of one trip, which a `break` can leave.
    fn breakable(&mut self, mut body: Vec<Statement>, scope: &State, span: Span) -> Statement {
        let mut exits = std::mem::take(&mut self.flow.loop_exits);
        if self.flow.is_reachable {
            exits.push(self.exit(None));
            body.push(Action::Jump(Jump::Break).at(span));
        }
        let (goal, _) = self.meet_exits(&exits, scope);
        self.finish_jumps(&mut body, &Vec::from_iter(exits.into_iter().map(|it| it.state)), &goal);
        (self.flow.state, self.flow.is_reachable) = (goal, true);
        let index =
            self.emitter.module.add_helper_variable("once", Type::INT, Storage::Local, span);
        self.emitter.module.count_to(index, 1, body)
    }
}
