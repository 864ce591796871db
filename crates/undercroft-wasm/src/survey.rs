//! Surveys: workers measure batches of seeds, and the page adds them to a report.

use undercroft::survey::{self, IssueKind, Order, Report, Row, Sample, Selection, text};
use undercroft::{Metric, Recipe, Rule};
use wasm_bindgen::prelude::*;

use crate::argument::Argument;
use crate::convert::{Result, to_js, to_js_error};

/// Measures `count` seeds from `first` on, serialised for `SurveyReport.addSamples`.
#[wasm_bindgen(js_name = measureSeeds)]
pub fn measure_seeds(recipe: &str, level: u32, first: u32, count: u32) -> Result<Vec<u8>> {
    let recipe = Recipe::parse(recipe).map_err(to_js_error)?;
    let seeds = u64::from(first)..u64::from(first) + u64::from(count);
    let samples: Vec<_> = seeds.map(|seed| Sample::measure(&recipe, seed, level)).collect();
    Ok(postcard::to_vec(&samples).map_err(JsError::from)?)
}

/// Whether `recipe` parses. It can then be surveyed even if the current seed fails.
#[wasm_bindgen(js_name = isValidRecipe)]
pub fn is_valid_recipe(recipe: &str) -> bool {
    Recipe::parse(recipe).is_ok()
}

/// Returns the parse error of `search`, if any.
#[wasm_bindgen(js_name = getSearchError)]
pub fn get_search_error(search: &str) -> Option<String> {
    Rule::parse_all(search).err().map(|error| error.message)
}

/// How many of `available_worker_count` workers may generate maps of `recipe` at once.
#[wasm_bindgen(js_name = limitWorkerCount)]
pub fn limit_worker_count(recipe: &str, available_worker_count: usize) -> Result<usize> {
    Ok(survey::limit_worker_count(&Recipe::parse(recipe).map_err(to_js_error)?, available_worker_count))
}

/// Lists each kind of issue, most severe first, with the phrase that completes "these seeds …".
#[wasm_bindgen(js_name = getIssuePhrases, unchecked_return_type = "[IssueKind, string][]")]
pub fn get_issue_phrases() -> Result<JsValue> {
    to_js(&IssueKind::ALL.map(|kind| (kind, kind.phrase())))
}

#[wasm_bindgen(js_name = formatPercentage)]
pub fn format_percentage(part: u32, total: u32) -> String {
    text::format_percentage(part.into(), total.into())
}

#[wasm_bindgen(js_name = formatCount)]
pub fn format_count(count: u32, noun: &str) -> String {
    text::format_count(count.into(), noun)
}

/// The results of a survey so far.
#[wasm_bindgen]
pub struct SurveyReport(Report);

#[wasm_bindgen]
impl SurveyReport {
    #[wasm_bindgen(constructor)]
    pub fn new(search: &str) -> Result<Self> {
        Ok(Self(Report::new(Rule::parse_all(search).map_err(to_js_error)?)))
    }

    /// Adds the next batch from `measureSeeds`.
    #[wasm_bindgen(js_name = addSamples)]
    pub fn add_samples(&mut self, samples: &[u8]) -> Result<()> {
        let samples: Vec<Sample> = postcard::from_bytes(samples).map_err(JsError::from)?;
        for sample in &samples {
            self.0.add_sample(sample);
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = buildSummary, unchecked_return_type = "Summary")]
    pub fn build_summary(&self) -> Result<JsValue> {
        to_js(&self.0.accumulator().build_summary())
    }

    #[wasm_bindgen(js_name = buildScatterPlot, unchecked_return_type = "Bin[]")]
    pub fn build_scatter_plot(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Metric")] x: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Metric")] y: JsValue,
    ) -> Result<JsValue> {
        to_js(&self.0.accumulator().build_scatter_plot(read_metric("x", &x)?, read_metric("y", &y)?))
    }

    #[wasm_bindgen(js_name = listSeeds, unchecked_return_type = "Listing")]
    pub fn list_seeds(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Selection")] selection: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Order")] order: JsValue,
        limit: usize,
    ) -> Result<JsValue> {
        to_js(&self.0.list_seeds(read_selection(&selection)?, read_order(&order)?, limit))
    }

    /// Formats every available seed of `selection`, with its metrics, as CSV.
    #[wasm_bindgen(js_name = formatCsv)]
    pub fn format_csv(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Selection")] selection: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Order")] order: JsValue,
    ) -> Result<String> {
        Ok(text::format_csv(&self.list_all_rows(selection, order)?))
    }

    /// Formats every available seed of `selection`, separated by commas.
    #[wasm_bindgen(js_name = formatSeeds)]
    pub fn format_seeds(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Selection")] selection: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Order")] order: JsValue,
    ) -> Result<String> {
        Ok(text::format_seeds(&self.list_all_rows(selection, order)?))
    }

    /// Adds the search to the surveyed `recipe`. Throws if too many seeds would then fail.
    #[wasm_bindgen(js_name = requireSearch, unchecked_return_type = "Requirement")]
    pub fn require_search(&self, recipe: &str) -> Result<JsValue> {
        to_js(&self.0.accumulator().require_search(recipe).map_err(JsError::from)?)
    }

    fn list_all_rows(&self, selection: JsValue, order: JsValue) -> Result<Vec<Row>> {
        Ok(self.0.list_seeds(read_selection(&selection)?, read_order(&order)?, usize::MAX).rows)
    }
}

fn read_metric(name: &'static str, value: &JsValue) -> Result<Metric> {
    Argument::new(name, value).read_choice(&Metric::ALL, Metric::name)
}

fn read_selection(value: &JsValue) -> Result<Selection> {
    Argument::new("selection", value).deserialize("`matches`, or an object that selects a bin or a recipe line")
}

fn read_order(value: &JsValue) -> Result<Order> {
    Argument::new("order", value)
        .deserialize("an object with a metric's name or null in `metric`, and a boolean in `descending`")
}
