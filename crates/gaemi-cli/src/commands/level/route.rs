//! `gaemi level route`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use gaemi::Outcome;
use gaemi::level::Route;
use serde::Serialize;

use super::load::RuleArgs;
use super::space::Space;
use crate::args::Common;
use crate::easel::{DrawArgs, picture_help};
use crate::failure::Failure;
use crate::lines::write_json_line;
use crate::output::{self, FileKind, Output};
use crate::status::{Status, json_status};

const EXAMPLES: &str = "\
Examples:
  gaemi level route examples/crypt.txt --spent a
  gaemi level route examples/tower.txt --legend examples/tower.toml --goal treasure --json
  gaemi level route examples/crypt.txt --spent a --picture route.svg";

const PICTURES: &[FileKind] = &[FileKind::Svg, FileKind::Obj];

/// Find the shortest walk that wins a level
///
/// Prints its length, and the step at which it takes each key, door and treasure. If the budget runs
/// out, it prints the best walk found and a proven lower bound, and the exit status is 3.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(PICTURES)))]
#[command(mut_arg("case", |flag| flag.hide(true)))]
pub(crate) struct RouteCommand {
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

impl RouteCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let (rules, mut named_locks) = self.rules.load()?;
        let mut output = Output::open(self.common.output.as_deref())?;
        let easel = self.draw.open(PICTURES, &self.common)?;
        let space = rules.read_level(self.file.as_deref())?;
        named_locks.cross_off(space.level());
        named_locks.warn_of_the_rest();
        let outcome = space.level().route(&rules.options).map_err(|error| space.failure(error))?;

        if self.common.json {
            output.stream(|sink| write_json_line(sink, &json(&outcome)))?;
        } else {
            output.stream(|sink| describe(sink, &space, &outcome))?;
        }

        easel.offer(1, || match best_route(&outcome) {
            Some(route) => {
                let is_shortest = lower_bound(&outcome) == Some(route.length());
                Ok(space.route_figure(route, is_shortest)?)
            }
            // With no route to draw, the picture of a check shows why there is none.
            None => Ok(space.check_figure(&space.level().check(&rules.options)?)),
        })?;
        let picture = easel.draw_figures()?;
        output::finish_all([picture, Some(output)])?;
        Ok(Status::of(&outcome))
    }
}

fn best_route(outcome: &Outcome<Route>) -> Option<&Route> {
    match outcome {
        Outcome::Found(route) => Some(route),
        Outcome::Unreachable => None,
        Outcome::Stopped(partial) => partial.best(),
    }
}

fn lower_bound(outcome: &Outcome<Route>) -> Option<usize> {
    match outcome {
        Outcome::Found(route) => Some(route.length()),
        Outcome::Unreachable => None,
        Outcome::Stopped(partial) => Some(partial.lower_bound() as usize),
    }
}

fn json(outcome: &Outcome<Route>) -> Json<'_> {
    let route = best_route(outcome);
    Json {
        status: json_status(outcome),
        length: route.map(Route::length),
        route: route.map(Route::points),
        lower_bound: lower_bound(outcome),
    }
}

/// The length, and then a line for each key, door and treasure on the way.
fn describe(sink: &mut dyn Write, space: &Space, outcome: &Outcome<Route>) -> io::Result<()> {
    write!(sink, "{}", headline(outcome))?;
    if let Some(route) = best_route(outcome) {
        let width = route.length().to_string().len();
        for &step in route.events() {
            writeln!(sink, "  step {step:width$}  {}", space.mention(route.points()[step]))?;
        }
    }
    Ok(())
}

fn headline(outcome: &Outcome<Route>) -> String {
    match outcome {
        Outcome::Found(route) => format!("length  {}\n", route.length()),
        Outcome::Unreachable => {
            "No route: the level cannot be won. `gaemi level check` says why.\n".into()
        }
        Outcome::Stopped(partial) => {
            let best = partial.best().map_or("none".into(), |route| route.length().to_string());
            let lower_bound = partial.lower_bound();
            format!(
                "The search ran out of budget; try a larger `--max-states`.\n\
                 best found   {best}\n\
                 lower bound  {lower_bound}\n"
            )
        }
    }
}
