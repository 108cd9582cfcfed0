//! The library for the page in `web`: JSON in, JSON out. `web/src/jobs.ts` has the types of both.
//!
//! | File | Converts |
//! |---|---|
//! | `game` | the dropped files and a legend, to levels |
//! | `survey`, `solve` | a level, to its sketch and to its verdict |
//! | `assign`, `roles`, `selectors` | a click, to the text of a legend |
//! | `problem` | the input of a contest problem, to its output |
//! | `message`, `picture` | errors and figures |

mod assign;
mod game;
mod message;
mod picture;
mod problem;
mod roles;
mod selectors;
mod solve;
mod survey;

use gaemi::format::level::sketch::too_large;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use game::{Files, Question};
use message::Message;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Survey { question: Question, known_frame: String },
    Solve { question: Question, view: solve::View },
    Statuses { question: Question },
    Assign(assign::Assignment),
    Problem { problem: problem::Problem, input: String, case: usize },
    TooLarge { path: String },
}

/// Holds the files of a game, and answers the page's requests.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    files: Files,
}

#[wasm_bindgen]
impl Engine {
    /// An engine without files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file. One that `is_level` was dropped by itself, and is read whatever its ending.
    pub fn add(&mut self, path: String, bytes: Vec<u8>, is_level: bool) {
        self.files.add(path.into(), bytes, is_level);
    }

    /// Answers a `request`.
    ///
    /// # Errors
    /// If that is malformed. Faults of the user's input are part of the answer.
    pub fn answer(&self, request: &str) -> Result<String, JsError> {
        let files = &self.files;
        let answer = match serde_json::from_str(request)? {
            Request::Survey { question, known_frame } => {
                survey::survey(files, &question, &known_frame)
            }
            Request::Solve { question, view } => solve::solve(files, &question, view),
            Request::Statuses { question } => solve::statuses(files, &question),
            Request::Assign(assignment) => json!(assignment.apply(files)),
            Request::Problem { problem, input, case } => problem::answer(problem, &input, case),
            Request::TooLarge { path } => json!(Message::reading(&path, &too_large())),
        };
        Ok(answer.to_string())
    }
}
