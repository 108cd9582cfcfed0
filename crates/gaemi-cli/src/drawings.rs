//! `--show` and `--picture`: which cases are drawn, and where the drawings go.
//!
//! `gaemi_draw` does the drawing. An answer about a level or a contest problem is a *figure*, one for
//! each case. Those about a volume or a mesh share one *image*, with an overlay for each route.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::{ArgGroup, Args};
use gaemi::format::write;
use gaemi_draw::{Figure, Image, Overlay, Terminal, View};

use crate::args::{Common, List};
use crate::failure::Failure;
use crate::number::counted;
use crate::output::{self, FileKind, Output};
use crate::{report, terminal};

/// How many cases are drawn unless `--case` picks one. More would not fit on a screen.
const DEFAULT_CASES: usize = 4;

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
#[command(group = ArgGroup::new("drawing").args(["show", "picture"]).multiple(true))]
pub(crate) struct DrawArgs {
    /// Draw the answer in the terminal
    #[arg(long)]
    show: bool,

    /// Save a picture of the answer
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// The case, level or query to draw, counted from 1 [default: the first four; of levels,
    /// those that fail]
    #[arg(long, value_name = "N", requires = "drawing", allow_negative_numbers = true)]
    case: Option<NonZeroUsize>,
}

#[derive(Args)]
pub(crate) struct ViewArgs {
    /// Where to look from, in degrees: about z or the last axis, and above the ground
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
    if let Ok(List(angles)) = text.parse::<List<f64>>()
        && let [azimuth @ -360.0..=360.0, elevation @ -90.0..=90.0] = angles[..]
    {
        return Ok(View::new(azimuth, elevation));
    }
    Err("expected degrees from -360 to 360, and from -90 to 90, as in `-60,30`")
}

/// Puts into the help of `--picture` the `kinds` that a command has. For clap's `mut_arg`.
pub(crate) fn picture_help(kinds: &[FileKind]) -> impl FnOnce(clap::Arg) -> clap::Arg {
    let pictures = kinds.iter().filter(|&&kind| kind != FileKind::Obj);
    let extensions: Vec<_> = pictures.map(|kind| format!(".{}", kind.extension())).collect();
    let mut help = format!("Save a picture of the answer: {}", extensions.join(" or "));
    if kinds.contains(&FileKind::Obj) {
        help += ", or .obj for the route as a polyline";
    }
    move |flag| flag.help(help)
}

/// The drawings that a run was asked for. It may have been asked for none.
pub(crate) struct Drawings {
    /// The value of `--case`.
    only_case: Option<usize>,
    /// Where `--show` draws.
    screen: Option<(Terminal, Output)>,
    /// The file of `--picture`.
    picture: Option<(FileKind, Output)>,
    /// Cases are answered, and so offered, on many threads.
    offered: Mutex<Offered>,
}

#[derive(Default)]
struct Offered {
    /// By the numbers of their cases.
    figures: BTreeMap<usize, Figure>,
    /// The cases so far, whether drawn or not.
    case_count: usize,
    /// Those of them that fail. If there are any, only such ones are drawn.
    failing_count: usize,
}

impl Offered {
    /// Says which failing levels were drawn, unless all levels were.
    fn footer_for_failing(&self) -> Option<String> {
        let Self { ref figures, case_count, failing_count } = *self;
        let numbers: Vec<_> = figures.keys().map(usize::to_string).collect();
        let verb = if failing_count == 1 { "fails" } else { "fail" };
        let noun = if numbers.len() == 1 { "case" } else { "cases" };
        (numbers.len() < case_count).then(|| {
            format!(
                "{failing_count} of {case_count} levels {verb}. Drew {noun} {}; `--case N` picks \
                 another.",
                numbers.join(", ")
            )
        })
    }
}

impl DrawArgs {
    /// The value of `--picture`.
    pub(crate) fn picture(&self) -> Option<&Path> {
        self.picture.as_deref()
    }

    /// `kinds` are the kinds of picture that the command has.
    pub(crate) fn open(&self, kinds: &[FileKind], common: &Common) -> Result<Drawings, Failure> {
        let picture = match &self.picture {
            Some(path) if path == "-" => {
                let message = "`--picture` names where the answers go; expected a file of its own";
                return Err(Failure::new(message));
            }
            Some(path) => Some((FileKind::of(path, kinds)?, Output::open(Some(path))?)),
            None => None,
        };
        // With `--json` or `-o -`, a program reads standard output, which must stay clean.
        let is_stderr = common.json || common.output.as_deref().is_some_and(|path| path == "-");
        let output = if is_stderr { Output::stderr() } else { Output::stdout() };
        Ok(Drawings {
            only_case: self.case.map(NonZeroUsize::get),
            screen: self.show.then(|| (terminal::detect(is_stderr), output)),
            picture,
            offered: Mutex::default(),
        })
    }
}

impl Drawings {
    pub(crate) fn is_wanted(&self) -> bool {
        self.screen.is_some() || self.picture.is_some()
    }

    pub(crate) fn has_file(&self) -> bool {
        self.picture.is_some()
    }

    fn picture_kind(&self) -> Option<FileKind> {
        self.picture.as_ref().map(|&(kind, _)| kind)
    }

    /// Makes the figure of the case with this `number`, from 1, if that case is to be drawn. Every
    /// case must be offered, so that they are counted.
    pub(crate) fn offer(
        &self,
        number: usize,
        make_figure: impl FnOnce() -> Result<Figure, Failure>,
    ) -> Result<(), Failure> {
        self.offer_level(number, false, make_figure)
    }

    /// As [`Self::offer`], where a level that `fails` displaces those that do not. Levels must be
    /// offered in their order.
    pub(crate) fn offer_level(
        &self,
        number: usize,
        fails: bool,
        make_figure: impl FnOnce() -> Result<Figure, Failure>,
    ) -> Result<(), Failure> {
        if !self.is_wanted() {
            return Ok(());
        }
        let lock = || self.offered.lock().unwrap_or_else(PoisonError::into_inner);
        let mut offered = lock();
        offered.case_count = offered.case_count.max(number);
        // An OBJ file holds only routes, which the failing levels lack.
        let is_drawn = if self.only_case.is_some() || self.picture_kind() == Some(FileKind::Obj) {
            self.draws(number)
        } else if fails {
            if offered.failing_count == 0 {
                offered.figures.clear();
            }
            offered.failing_count += 1;
            offered.failing_count <= DEFAULT_CASES
        } else {
            offered.failing_count == 0 && self.draws(number)
        };
        // A figure may take a search of its own, so it is made outside the lock.
        drop(offered);
        if is_drawn {
            let figure = make_figure()?;
            lock().figures.insert(number, figure);
        }
        Ok(())
    }

    /// Draws the figures that were offered. Then puts the picture and `output` in place.
    pub(crate) fn finish_figures(mut self, output: Output) -> Result<(), Failure> {
        let offered = mem::take(self.offered.get_mut().unwrap_or_else(PoisonError::into_inner));
        let footer = match offered.failing_count {
            0 => self.footer(offered.case_count)?,
            _ => offered.footer_for_failing(),
        };
        let is_png = self.picture_kind() == Some(FileKind::Png);
        let footer = footer.as_deref();
        let figures: Vec<&Figure> = offered.figures.values().collect();
        let routes: Vec<_> =
            offered.figures.iter().map(|(&number, figure)| (number, &figure.route[..])).collect();
        let picture = self.draw(
            footer,
            &routes,
            |terminal| figures.iter().map(|figure| terminal.figure(figure)).collect(),
            |sink| {
                if is_png {
                    gaemi_draw::write_figures_png(sink, &figures, footer)
                } else {
                    sink.write_all(gaemi_draw::svg(&figures, footer).as_bytes())
                }
            },
        )?;
        output::finish_all([picture, Some(output)])
    }

    /// Draws one image for `case_count` routes. `make_overlay` gets the index, from 0, of each that
    /// is drawn, and `render` a size in pixels and those overlays. An OBJ file gets their points
    /// through `to_world`. Returns the picture's file, for the caller to finish.
    pub(crate) fn draw_image(
        self,
        case_count: usize,
        mut make_overlay: impl FnMut(usize) -> Result<Overlay, Failure>,
        to_world: impl Fn([f64; 3]) -> [f64; 3],
        render: impl Fn([usize; 2], &[Overlay]) -> Image,
    ) -> Result<Option<Output>, Failure> {
        if !self.is_wanted() {
            return Ok(None);
        }
        let footer = self.footer(case_count)?;
        let numbers: Vec<usize> = (1..=case_count).filter(|&number| self.draws(number)).collect();
        let mut overlays = Vec::new();
        for number in &numbers {
            overlays.push(make_overlay(number - 1)?);
        }
        let in_world = |overlay: &Overlay| overlay.route.iter().copied().map(&to_world).collect();
        let polylines: Vec<Vec<_>> = overlays.iter().map(in_world).collect();
        let routes: Vec<_> = numbers.into_iter().zip(polylines.iter().map(Vec::as_slice)).collect();
        self.draw(
            footer.as_deref(),
            &routes,
            |terminal| terminal.image(|size| render(size, &overlays)),
            |sink| gaemi_draw::write_png(sink, |size| render(size, &overlays)),
        )
    }

    /// As [`Self::draw_image`], for an image that has no routes.
    pub(crate) fn draw_field(
        self,
        render: impl Fn([usize; 2]) -> Image,
    ) -> Result<Option<Output>, Failure> {
        self.draw_image(1, |_| Ok(Overlay::default()), |point| point, |size, _| render(size))
    }

    /// Shows what `as_text` gives, and saves the picture: an OBJ file gets the `routes`, each with
    /// the number of its case, and any other what `as_file` writes.
    fn draw(
        self,
        footer: Option<&str>,
        routes: &[(usize, &[[f64; 3]])],
        as_text: impl FnOnce(Terminal) -> String,
        as_file: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Option<Output>, Failure> {
        if let Some((terminal, mut output)) = self.screen {
            let mut text = as_text(terminal);
            if let Some(footer) = footer {
                text += "\n";
                text += &terminal.paragraph(footer);
            }
            output.write(text.as_bytes())?;
        }
        let Some((kind, mut file)) = self.picture else { return Ok(None) };
        if let Some(footer) = footer {
            report::note(file.name(), footer);
        }
        if kind == FileKind::Obj {
            if routes.iter().all(|(_, points)| points.is_empty()) {
                report::warning(file.name(), None, "there is no route, so the file has no line");
            }
            file.stream(|sink| write::routes_obj(sink, routes))?;
        } else {
            file.stream(|sink| as_file(sink))?;
        }
        Ok(Some(file))
    }

    fn draws(&self, number: usize) -> bool {
        match self.only_case {
            Some(case) => number == case,
            None => number <= DEFAULT_CASES,
        }
    }

    /// What to say if cases are left out unasked. Refuses a `--case` that the input does not have.
    fn footer(&self, case_count: usize) -> Result<Option<String>, Failure> {
        match self.only_case {
            Some(case) if case > case_count => {
                let cases = counted(case_count, "case");
                Err(Failure::new(format!(
                    "--case {case}: the input has {cases}; expected at most {case_count}"
                )))
            }
            None if case_count > DEFAULT_CASES => Ok(Some(format!(
                "Drew the first {DEFAULT_CASES} of {case_count} cases; `--case N` picks another."
            ))),
            _ => Ok(None),
        }
    }
}
