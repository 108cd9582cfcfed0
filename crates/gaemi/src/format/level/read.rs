//! The ways to read a level.

use std::io::Read;

use super::contents::Contents;
use super::drawing::Drawing;
use super::legend::Legend;
use super::text;
use crate::format::Error;
use crate::format::message::Message;
use crate::format::text::Scanner;

/// Reads a level that is drawn as text. The [module's page](super) has an example.
///
/// A line of only spaces is an empty line, unless the legend makes a row of it: spaces are ground, or
/// they are wall and either fill the level's width or are in a level without stairs.
///
/// # Errors
/// If the file is empty or not text, has a symbol that the legend lacks, has several floors but
/// neither stairs nor a link between them, has a link with too few or too many ends, or is nearly
/// all padding. If the legend has only selectors for a role.
pub fn read(input: impl Read, legend: &Legend) -> Result<Contents, Error> {
    if let Some(role) = &legend.role_without_symbols {
        let fault = format!(
            " has only selectors for {role}, but this level is text; \
             expected symbols, or a .tmx, .tmj or .ldtk file"
        );
        return Err(Error::bad_option(Message::from("the ").option("legend").text(fault)));
    }
    let drawing = Drawing::read(&mut Scanner::new(input), legend)?;
    let level = text::build(&drawing, legend)?;
    let warnings = text::warnings(&drawing, &level);
    Ok(Contents { level, legend: legend.clone(), drawing, warnings })
}
