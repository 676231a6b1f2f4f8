//! The comparison on show, which the panels share with the rows and tooltips that are made later.

use crate::{present::comparison::labeller, wording::label::Labeller};
use benchscope_core::{
    analysis::compare::{Change, CompareQuestion, Comparison, MetricChanges, RowId},
    metric::Meaning,
    store::Store,
};

/// More metrics than this are left to the row's details and the exports.
const MOST_COLUMNS: usize = 8;

pub struct Shown {
    /// Its first metric is the chosen one. The table has a column for each.
    pub comparison: Comparison,
    pub labeller: Labeller,
}

impl Shown {
    pub fn new(question: &CompareQuestion, with_hidden: bool) -> Self {
        let mut metrics = question.selection.judged_metrics(question.metric, with_hidden);
        metrics.truncate(MOST_COLUMNS);
        let comparison = question.answer_for(&metrics);
        Self { labeller: labeller(question.selection.store, &comparison), comparison }
    }

    /// Of the chosen metric.
    pub fn changes(&self) -> &MetricChanges {
        &self.comparison.metrics[0]
    }

    pub fn change(&self, row: RowId) -> &Change {
        self.changes().at(row)
    }

    pub fn meaning<'a>(&self, store: &'a Store) -> &'a Meaning {
        store.meaning(self.changes().metric)
    }
}
