//! `--show` and `--picture`: which cases are drawn, and where the drawings go.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::{ArgGroup, Args};
use gaemi_draw::{Figure, Image, Overlay, Terminal, View};

use crate::args::{Common, List};
use crate::failure::Failure;
use crate::number::counted;
use crate::output::Output;
use crate::{obj, report, terminal};

const MOST_CASES: usize = 4;

#[derive(Args)]
#[command(next_help_heading = "Pictures", group(ArgGroup::new("drawing").args(["show", "picture"]).multiple(true)))]
pub(crate) struct DrawArgs {
    /// Draw the answer in the terminal
    #[arg(long)]
    show: bool,

    /// Save a picture of the answer
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// The case, level or query to draw, counted from 1 [default: the first four]
    #[arg(long, value_name = "N", requires = "drawing", allow_negative_numbers = true)]
    case: Option<NonZeroUsize>,
}

#[derive(Args)]
pub(crate) struct ViewArgs {
    /// Where to look from, in degrees: about the last axis from the first, and above the ground
    #[arg(
        long,
        value_name = "AZIMUTH,ELEVATION",
        default_value = "-60,30",
value_parser = parse_view,
        requires = "drawing",
        allow_hyphen_values = true,
        help_heading = "Pictures"
    )]
    pub(crate) view: View,
}

fn parse_view(text: &str) -> Result<View, &'static str> {
    let angles = text.parse::<List<f64>>().map(|list| list.0).unwrap_or_default();
    match angles[..] {
        [azimuth @ -360.0..=360.0, elevation @ -90.0..=90.0] => Ok(View::new(azimuth, elevation)),
        _ => Err("expected degrees from -360 to 360, and from -90 to 90, as in `-60,30`"),
    }
}

pub(crate) struct Easel {
    /// The numbers of the cases to draw. It is empty if nothing is drawn.
    cases: RangeInclusive<usize>,
    /// For `--show`, with whether that is standard error.
    screen: Option<(Terminal, bool)>,
    /// The picture's file, format and name.
    file: Mutex<Option<(Output, &'static str, String)>>,
    /// The figures so far, and the highest number offered.
    figures: Mutex<(BTreeMap<usize, Figure>, usize)>,
}

impl DrawArgs {
    /// `formats` are the kinds of picture that the command has.
    pub(crate) fn open(&self, formats: &[&'static str], common: &Common) -> Result<Easel, Failure> {
        if self
            .picture
            .as_ref()
            .is_some_and(|path| path.as_os_str() == "-" || Some(path) == common.output.as_ref())
        {
            return Err(Failure::new(
                "`--picture` names where the answers go; expected a file of its own",
            ));
        }
        let open = |path: &PathBuf| {
            Output::typed(path, formats)
                .map(|(file, format)| (file, format, path.display().to_string()))
        };
        let cases = match self.case {
            Some(case) => case.get()..=case.get(),
            None => 1..=if self.show || self.picture.is_some() { MOST_CASES } else { 0 },
        };
        // What programs read stays clean.
        let is_stderr =
            common.json || common.output.as_ref().is_some_and(|path| path.as_os_str() == "-");
        let screen = self.show.then(|| (terminal::detect(is_stderr), is_stderr));
        Ok(Easel {
            cases,
            screen,
            file: Mutex::new(self.picture.as_ref().map(open).transpose()?),
            figures: Mutex::default(),
        })
    }
}

impl Easel {
    /// Makes the figure of a case, from 1, if it is to be drawn. Every case must be offered.
    pub(crate) fn offer(
        &self,
        number: usize,
        make: impl FnOnce() -> Result<Figure, Failure>,
    ) -> Result<(), Failure> {
        if self.is_wanted() {
            let figure = self.cases.contains(&number).then(make).transpose()?;
            let (figures, count) =
                &mut *self.figures.lock().unwrap_or_else(PoisonError::into_inner);
            figures.extend(figure.map(|figure| (number, figure)));
            *count = number.max(*count);
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        let (figures, count) =
            std::mem::take(self.figures.get_mut().unwrap_or_else(PoisonError::into_inner));
        let footer = self.footer(count)?;
        self.show(footer.as_deref(), |screen| {
            figures.values().map(|figure| screen.figure(figure)).collect()
        })?;
        let routes: Vec<_> =
            figures.iter().map(|(&number, figure)| (number, &figure.route[..])).collect();
        self.save(footer.as_deref(), &routes, |sink| {
            sink.write_all(
                gaemi_draw::svg(&Vec::from_iter(figures.values()), footer.as_deref()).as_bytes(),
            )
        })
    }

    pub(crate) fn is_wanted(&self) -> bool {
        !self.cases.is_empty()
    }

    /// Draws one image for `count` cases. `overlay` gets the place of each that is drawn, from 0, and
    /// `render` a size and those overlays.
    pub(crate) fn finish_image(
        self,
        count: usize,
        overlay: impl FnMut(usize) -> Result<Overlay, Failure>,
        render: impl Fn([usize; 2], &[Overlay]) -> Image,
    ) -> Result<(), Failure> {
        let footer = self.footer(count)?;
        let overlays = (self.cases.start() - 1..count.min(*self.cases.end()))
            .map(overlay)
            .collect::<Result<Vec<_>, _>>()?;
        self.show(footer.as_deref(), |screen| screen.image(|size| render(size, &overlays)))?;
        let routes: Vec<_> =
            self.cases.clone().zip(overlays.iter().map(|overlay| &overlay.route[..])).collect();
        self.save(footer.as_deref(), &routes, |sink| {
            gaemi_draw::write_png(sink, |size| render(size, &overlays))
        })
    }

    /// What to say if some of `count` cases are left out unasked.
    fn footer(&self, count: usize) -> Result<Option<String>, Failure> {
        match (*self.cases.start(), *self.cases.end()) {
            (case, 1..) if case > count => Err(Failure::new(format!(
                "--case {case}: the input has {}; expected at most {count}",
                counted(count, "case")
            ))),
            (1, MOST_CASES) if count > MOST_CASES => Ok(Some(format!(
                "Drew the first {MOST_CASES} of {count} cases; `--case N` picks another."
            ))),
            _ => Ok(None),
        }
    }

    fn show(
        &self,
        footer: Option<&str>,
        draw: impl FnOnce(Terminal) -> String,
    ) -> Result<(), Failure> {
        let Some((screen, is_stderr)) = self.screen else { return Ok(()) };
        let footer =
            footer.map(|footer| format!("\n{}", screen.paragraph(footer))).unwrap_or_default();
        Output::standard(is_stderr).write((draw(screen) + &footer).as_bytes())
    }

    fn save(
        self,
        footer: Option<&str>,
        routes: &[(usize, &[[f64; 3]])],
        draw: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
    ) -> Result<(), Failure> {
        let Some((mut file, format, name)) =
            self.file.into_inner().unwrap_or_else(PoisonError::into_inner)
        else {
            return Ok(());
        };
        footer.inspect(|footer| report::note(&name, footer));
        if format == "obj" && routes.iter().all(|(_, points)| points.is_empty()) {
            report::warning(&name, None, "there is no route, so the file has no line");
        }
        file.stream(|sink| if format == "obj" { obj::write(sink, routes) } else { draw(sink) })?;
        file.finish()
    }
}
