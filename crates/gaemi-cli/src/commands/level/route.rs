//! `gaemi level route`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use gaemi::Outcome;
use gaemi::format::level::RouteAnswer;
use gaemi::level::{Options, Route};
use gaemi_draw::Figure;
use gaemi_draw::Framing::Cropped;
use gaemi_draw::level::{NamedLevel, check_figure, route_figure, write_itinerary};

use super::load::{self, Loader};
use super::rules::RuleArgs;
use crate::args::Common;
use crate::drawings::{DrawArgs, picture_help};
use crate::failure::Failure;
use crate::lines::write_json_line;
use crate::output::{FileKind, Output};
use crate::status::Status;
use crate::{progress, report};

const EXAMPLES: &str = "\
Examples:
  gaemi level route examples/crypt.txt --spent a
  gaemi level route examples/tower.txt --legend examples/tower.toml --goal treasure --json
  gaemi level route examples/crypt.txt --spent a --picture route.svg";

const PICTURES: &[FileKind] = &[FileKind::Svg, FileKind::Png, FileKind::Obj];

/// Find the shortest walk that wins a level
///
/// Prints its length, and the step at which it takes each key, door, treasure and link. If the budget
/// runs out, it prints the best walk found and a proven lower bound, and the exit status is 3.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("picture", picture_help(PICTURES)))]
pub(crate) struct RouteCommand {
    /// The level, or with `--join` its maps and their folders [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    common: Common,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    draw: DrawArgs,
}

impl RouteCommand {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let rules = self.rules.load()?;
        let mut output = Output::open(self.common.output.as_deref())?;
        let drawings = self.draw.open(PICTURES, &self.common)?;
        let loader = Loader::new(&self.files, &rules, &self.common, &self.draw)?;
        let [file] = &loader.files[..] else {
            return Err(Failure::new("there are several files; expected one, or `--join`"));
        };
        // A polyline cannot show what was read.
        let is_drawn =
            self.draw.picture().is_none_or(|it| FileKind::of(it, &[FileKind::Obj]).is_err());
        if let Err(error) = loader.survey(1) {
            return Err(if is_drawn { loader.draw_first(drawings, error) } else { error });
        }
        let levels = loader.read(file)?;
        for level in &levels {
            report::warnings(&level.file, level.contents.warnings());
        }

        let mut status = Status::Answered;
        for (number, level) in (1..).zip(&levels) {
            let options = rules.options_for(level).on_progress(progress::hook);
            let answer =
                match level.contents.route(&options).map_err(|it| load::failure(level, &it)) {
                    Err(error) if is_drawn => {
                        return Err(load::draw_as_read(&levels, drawings, error));
                    }
                    answer => answer?,
                };
            output.stream(|sink| {
                if self.common.json {
                    return write_json_line(sink, &answer.fields(&level.contents));
                }
                if number > 1 {
                    writeln!(sink)?;
                }
                describe(sink, level, &answer)
            })?;
            let fails = Status::of(&answer.outcome) != Status::Answered;
            drawings.offer_level(number, fails, || figure(level, &options, &answer))?;
            // A level that cannot be won outweighs one that is undecided.
            if status != Status::No && fails {
                status = Status::of(&answer.outcome);
            }
        }
        drawings.finish_figures(output)?;
        Ok(status)
    }
}

/// With no route to draw, the picture of a check shows why there is none.
fn figure(level: &NamedLevel, options: &Options, answer: &RouteAnswer) -> Result<Figure, Failure> {
    match route_figure(level, answer, Cropped)? {
        Some(figure) => Ok(figure),
        None => Ok(check_figure(level, &level.contents.check(options)?, Cropped)),
    }
}

/// Writes the length, and then a line for each thing on the way.
fn describe(sink: &mut dyn Write, level: &NamedLevel, answer: &RouteAnswer) -> io::Result<()> {
    if level.contents.name().is_some() {
        writeln!(sink, "{}", level.title())?;
    }
    write!(sink, "{}", headline(&answer.outcome))?;
    match answer.best() {
        Some(route) => write_itinerary(sink, level, route),
        None => Ok(()),
    }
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
