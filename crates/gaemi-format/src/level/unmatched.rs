//! Selectors that pick nothing, which are most often typos.

use super::contents::{Contents, Source};
use super::legend::Legend;
use super::role::Role;
use super::select::vocabulary::Matches;
use super::selector::Selector;
use crate::{Error, Warning};
use gaemi_core::level::Tile;

/// Gathers the selectors of a legend that match nothing in any level of a run. One level alone
/// says little, since a game's legend also names what only its other levels have.
///
/// ```
/// # #[cfg(feature = "tiled")] {
/// use gaemi::format::level::{self, Legend, Unmatched};
///
/// let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
///     <objectgroup name="things"><object id="1" type="Player" x="4" y="4"/></objectgroup>
/// </map>"#;
/// let legend = Legend::read(r#"start = { class = "player" }"#.as_bytes())?;
///
/// let mut unmatched = Unmatched::new(&legend);
/// for contents in level::read_with("map.tmx", &legend, |_| Ok(map.as_bytes()))? {
///     unmatched.add(&contents);
/// }
/// assert!(unmatched.check().unwrap_err().message().ends_with("did you mean `Player`?"));
/// # }
/// # Ok::<(), gaemi::format::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Unmatched {
    selectors: Vec<Selector>,
    /// There are none until a level from an editor is added.
    matches: Option<Matches>,
}

impl Unmatched {
    /// Starts a run with `legend`.
    pub fn new(legend: &Legend) -> Self {
        Self { selectors: legend.selectors.clone(), matches: None }
    }

    /// Adds a level that was read with that legend. A text changes nothing.
    pub fn add(&mut self, contents: &Contents) {
        let Source::Editor { matches, .. } = &contents.source else { return };
        match &mut self.matches {
            Some(so_far) => so_far.merge(matches),
            None => self.matches = Some(Matches::clone(matches)),
        }
    }

    /// Whether every name in the legend has been found, so that more levels would change nothing.
    pub fn is_settled(&self) -> bool {
        match &self.matches {
            Some(matches) => matches.has_found_all(&self.selectors),
            None => self.selectors.iter().all(Selector::picks_cells),
        }
    }

    /// Refuses a legend that would give wrong verdicts. The error's place is in the legend's file.
    ///
    /// # Errors
    /// If a selector for wall or floor matches nothing, not even an unused tile of a tileset. If any
    /// selector has a name that the levels lack, while they have one that differs in case or by a
    /// letter or two.
    pub fn check(&self) -> Result<(), Error> {
        let Some(matches) = &self.matches else { return Ok(()) };
        for (number, selector) in self.selectors.iter().enumerate() {
            let is_vital = matches!(selector.role, Role::Tile(Tile::Wall | Tile::Floor))
                && !matches.fits_unused_tile(number);
            let reason = matches.misspelling(selector, &self.selectors);
            if let Some(reason) = reason.or(matches.explain(number, selector).filter(|_| is_vital))
            {
                let message =
                    format!("this selector for {} does not fit: {reason}", selector.role_name);
                return Err(Error::at(selector.place.clone(), message));
            }
        }
        Ok(())
    }

    /// Refuses one level of a run whose own file misspells what bars the way, such as a map with the
    /// layer `Walls` among others with `walls`.
    ///
    /// # Errors
    /// If so. The error has no place.
    pub fn check_alone(&self, contents: &Contents) -> Result<(), Error> {
        let Source::Editor { matches, .. } = &contents.source else { return Ok(()) };
        for selector in self.selectors.iter().filter(|selector| selector.role.bars()) {
            if let Some(reason) = matches.misspelling(selector, &self.selectors) {
                let role = &selector.role_name;
                return Err(Error::new(format!("the selector for {role} does not fit: {reason}")));
            }
        }
        Ok(())
    }

    /// A warning for each selector that has matched nothing, with the nearest name that the levels
    /// have. Its place is in the legend's file.
    pub fn warnings(&self) -> Vec<Warning> {
        let Some(matches) = &self.matches else { return Vec::new() };
        let mut warnings = Vec::new();
        for (number, selector) in self.selectors.iter().enumerate() {
            if let Some(reason) = matches.explain(number, selector) {
                let role = &selector.role_name;
                let message = format!("this selector for {role} matches nothing: {reason}");
                warnings.push(Warning::at(selector.place.clone(), message));
            }
        }
        warnings
    }
}
