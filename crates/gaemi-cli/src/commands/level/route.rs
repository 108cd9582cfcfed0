use std::path::PathBuf;

use clap::Args;
use gaemi::{Outcome, level};
use gaemi_draw::level::route_figure;
use serde::Serialize;

use super::space::{RuleArgs, Space};
use super::verdict;
use crate::args::Common;
use crate::commands::{Status, json_line};
use crate::easel::DrawArgs;
use crate::failure::Failure;
use crate::output::Output;

/// Find the shortest walk that wins a level
///
/// Prints its length, and the step at which it takes each key, door and treasure. If the budget runs
/// out, it prints the best walk found and a proven lower bound, and the exit status is 3.
#[derive(Args)]
#[command(after_help = "\
Examples:
  gaemi level route examples/crypt.txt --spent a
  gaemi level route examples/tower.txt --legend examples/tower.toml --goal treasure --json
  gaemi level route examples/crypt.txt --spent a --picture route.svg", mut_arg("picture", |arg| arg.help("Save a picture of the answer: .svg, or .obj for the route as a polyline")), mut_arg("case", |arg| arg.hide(true)))]
pub(crate) struct Route {
    /// The level [default: standard input]
    file: Option<PathBuf>,

    #[command(flatten)]
    common: Common,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    status: &'static str,
    length: Option<usize>,
    route: Option<&'a [[usize; 3]]>,
    lower_bound: Option<usize>,
}

impl Route {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let rules = self.rules.load()?;
        let mut output = Output::open(self.common.output.as_deref())?;
        let easel = self.draw.open(&["svg", "obj"], &self.common)?;
        let space = rules.read(self.file.as_deref())?;
        let outcome = space.level().route(&rules.options).map_err(|error| space.failure(error))?;
        let (route, lower_bound) = match &outcome {
            Outcome::Found(route) => (Some(route), Some(route.length())),
            Outcome::Unreachable => (None, None),
            Outcome::Stopped(partial) => (partial.best(), Some(partial.lower_bound() as usize)),
        };
        let mut text = Vec::new();
        if self.common.json {
            let (status, length) =
                (crate::status::json_status(&outcome), route.map(level::Route::length));
            json_line(
                &mut text,
                &Json { status, length, route: route.map(level::Route::points), lower_bound },
            )?;
        } else {
            text = (headline(&outcome)
                + &route.map(|route| events(&space, route)).unwrap_or_default())
                .into();
        }
        output.write(&text)?;
        easel.offer(1, || match route {
            Some(route) => {
                let is_shortest = lower_bound == Some(route.length());
                Ok(route_figure(&space.name, space.level(), space.legend, route, is_shortest))
            }
            None => Ok(verdict::figure(&space, &space.level().check(&rules.options)?)),
        })?;
        easel.finish()?;
        output.finish().and(Ok(Status::of(&outcome)))
    }
}

fn headline(outcome: &Outcome<level::Route>) -> String {
    match outcome {
        Outcome::Found(route) => format!("length  {}\n", route.length()),
        Outcome::Unreachable => {
            "No route: the level cannot be won. `gaemi level check` says why.\n".into()
        }
        Outcome::Stopped(partial) => format!(
            "The search ran out of budget; try a larger `--max-states`.\nbest found   {}\nlower bound  {}\n",
            partial.best().map_or("none".into(), |route| route.length().to_string()),
            partial.lower_bound()
        ),
    }
}

fn events(space: &Space, route: &level::Route) -> String {
    let width = route.length().to_string().len();
    let line =
        |&step: &usize| format!("  step {step:width$}  {}\n", space.thing(route.points()[step]));
    route.events().iter().map(line).collect()
}
