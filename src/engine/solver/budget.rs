//! Bounds on work. Methods are chosen by counted steps, never by the clock, so seeded runs repeat.

use crate::engine::host::Threads;

/// Steps between looks at the interruption.
const POLL_INTERVAL: u64 = 10_000;

/// About a millisecond of work: a step is sized to take some ten nanoseconds.
pub(crate) const MILLISECOND: u64 = 100_000;

/// The budget ran out, or the work was interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfBudget;

/// Says when to give up early: at a deadline, or on `stop`. Once true, it stays true.
pub(crate) type Interrupt<'a> = &'a (dyn Fn() -> bool + Sync);

/// How much work a computation may still use.
#[derive(Clone)]
pub(crate) struct Budget<'a> {
    steps: u64,
    until_poll: u64,
    interrupt: Interrupt<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(steps: u64) -> Budget<'a> {
        Budget {
            steps,
            until_poll: POLL_INTERVAL,
            interrupt: &|| false,
        }
    }

    pub fn with_interrupt(self, interrupt: Interrupt<'a>) -> Budget<'a> {
        Budget { interrupt, ..self }
    }

    /// A budget of its own, which the same interruption ends.
    pub fn renewed(&self, steps: u64) -> Budget<'a> {
        Budget {
            steps,
            until_poll: POLL_INTERVAL,
            ..*self
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), OutOfBudget> {
        let enough = steps <= self.steps;
        self.steps = self.steps.saturating_sub(steps);
        if enough {
            self.pass(steps)
        } else {
            Err(OutOfBudget)
        }
    }

    /// Does work that has been paid for already, which only an interruption can end.
    #[inline]
    pub fn pass(&mut self, steps: u64) -> Result<(), OutOfBudget> {
        self.until_poll = self.until_poll.saturating_sub(steps);
        if self.until_poll == 0 {
            if (self.interrupt)() {
                self.steps = 0;
                return Err(OutOfBudget);
            }
            self.until_poll = POLL_INTERVAL;
        }
        Ok(())
    }

    /// Looks for an interruption now, before work that would not look for a while.
    pub fn check(&mut self) -> Result<(), OutOfBudget> {
        self.pass(POLL_INTERVAL)
    }

    /// Runs `work` on at most `steps` of this budget.
    pub fn at_most<T>(&mut self, steps: u64, work: impl FnOnce(&mut Budget<'a>) -> T) -> T {
        let held_back = self.steps.saturating_sub(steps);
        self.steps -= held_back;
        let outcome = work(self);
        self.steps += held_back;
        outcome
    }

    /// Runs `tasks` jobs on equal shares of the budget. The outcomes do not depend on `threads`.
    pub fn share<T: Send + Sync>(
        &mut self,
        tasks: usize,
        threads: Threads,
        job: impl Fn(usize, &mut Budget<'a>) -> T + Sync,
    ) -> Vec<T> {
        let share = Budget {
            steps: self.steps / tasks.max(1) as u64,
            ..self.clone()
        };
        let finished = threads.map(tasks, |task| {
            let mut budget = share.clone();
            let outcome = job(task, &mut budget);
            (outcome, share.steps - budget.steps)
        });
        let mut outcomes = Vec::new();
        for (outcome, used) in finished {
            self.steps -= used;
            outcomes.push(outcome);
        }
        outcomes
    }
}
