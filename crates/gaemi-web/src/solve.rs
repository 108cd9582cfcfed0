//! A level's verdict or its shortest route, with their pictures.

use gaemi::Outcome;
use gaemi::format::level::CheckAnswer;
use gaemi::level::Options;
use gaemi_draw::Framing::Whole;
use gaemi_draw::level::{self as draw, Advice, NamedLevel};
use gaemi_draw::text::counted;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::{self, Files, Question};
use crate::message::Message;
use crate::picture::{board, walk};

const ADVICE: Advice =
    Advice { budget_option: "--max-states", full_lists: "the command's `--json` lists all" };

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum View {
    Check,
    Route,
}

/// A level that has an error is still drawn as it was read, if it could be.
pub(crate) fn solve(files: &Files, question: &Question, view: View) -> Value {
    let mut answer = json!({});
    let mut messages = Vec::new();
    if let Err(error) = fill(files, question, view, &mut answer, &mut messages) {
        messages.insert(0, error);
    }
    answer["messages"] = json!(messages);
    answer
}

fn fill(
    files: &Files,
    question: &Question,
    view: View,
    answer: &mut Value,
    warnings: &mut Vec<Message>,
) -> Result<(), Message> {
    let legend = question.legend()?;
    let levels = game::read(files, &question.paths, &legend)?;
    let level = &levels[question.index.min(levels.len() - 1)];
    let options = question.options_for(level);
    let checked = game::check_fit(files, question, &legend, &levels).and_then(|of_legend| {
        warnings.extend(of_legend);
        level.contents.check(&options).map_err(|error| explained(level, &error))
    });
    warnings.extend(level.contents.warnings().iter().map(|it| Message::warning(&level.file, it)));
    let checked = checked.inspect_err(|_| {
        answer["board"] = board(&draw::plain_figure(level, Whole));
    })?;

    answer["verdict"] = verdict(level, &checked);
    if matches!(view, View::Route) {
        add_route(level, &options, answer).map_err(|error| explained(level, &error))?;
    }
    if answer["board"].is_null() {
        answer["board"] = board(&draw::check_figure(level, &checked, Whole));
        if let Some(route) = &checked.stuck_route {
            let end = (route.length(), "stuck from here".to_owned());
            let events = draw::itinerary(level, route).chain([end]);
            answer["walk"] = walk("The walk that gets stuck", route.points(), events);
        }
    }
    Ok(())
}

fn verdict(level: &NamedLevel, checked: &CheckAnswer) -> Value {
    let mut report = Vec::new();
    draw::write_report(&mut report, level, checked, ADVICE).expect("a list takes any text");
    let (headline, detail) = draw::headline(level, checked);
    json!({
        "status": checked.status(),
        "headline": headline,
        "detail": detail,
        "isAllInReach": checked.check.unreachable().next().is_none(),
        "report": String::from_utf8_lossy(&report),
    })
}

/// Adds nothing if there is no route. The picture of the check then shows why.
fn add_route(
    level: &NamedLevel,
    options: &Options,
    answer: &mut Value,
) -> Result<(), gaemi::Error> {
    let found = level.contents.route(options)?;
    let (Some(route), Some(figure)) = (found.best(), draw::route_figure(level, &found, Whole)?)
    else {
        return Ok(());
    };
    let steps = counted(route.length(), "step");
    let title = match &found.outcome {
        Outcome::Stopped(partial) => {
            format!("The best route found: {steps}. None is under {}", partial.lower_bound())
        }
        _ => format!("The shortest route: {steps}"),
    };
    answer["board"] = board(&figure);
    answer["walk"] = walk(&title, route.points(), draw::itinerary(level, route));
    Ok(())
}

fn explained(level: &NamedLevel, error: &gaemi::Error) -> Message {
    let error = level.explain(error, "--goal");
    Message::error(&level.file, error.place.as_ref(), &error.message)
}

/// Returns the status of each level of the file, which is `error` for one that has no verdict. The
/// legend must be known to fit the game.
pub(crate) fn statuses(files: &Files, question: &Question) -> Value {
    let levels = question.legend().and_then(|legend| {
        let levels = game::read(files, &question.paths, &legend)?;
        game::check_alone(&legend, &levels).map(|()| levels)
    });
    let Ok(levels) = levels else { return json!(["error"]) };
    let status = |level: &NamedLevel| {
        level.contents.check(&question.options_for(level)).map_or("error", |it| it.status())
    };
    levels.iter().map(status).collect()
}
