//! Finds what a PyTorch file's columns have become in the store, under the roles that they have now.

use crate::{
    column::Role,
    import::Coded,
    store::{ConfigId, DimId, File, Store},
};

/// The dimensions that a setting may be in. The first with a value counts.
pub struct SettingColumns(Vec<DimId>);

impl SettingColumns {
    /// A column that is no longer part of the configurations is passed over.
    fn find(store: &Store, file: &File, names: &str) -> Self {
        let columns = names.split(' ').filter_map(|name| file.table.column(name));
        Self(columns.filter_map(|column| store.find_dim(&store.plan(file).assignment(column).field()?)).collect())
    }

    /// Empty where the configuration has none.
    pub fn of<'a>(&self, store: &'a Store, config: ConfigId) -> &'a str {
        let mut labels = self.0.iter().map(|&dim| store.dim(dim).label(config));
        labels.find(|label| !label.is_empty()).unwrap_or_default()
    }
}

/// Text that goes with a row, and is no part of its configuration or need not be.
pub struct TextColumns(Option<Coded>);

impl TextColumns {
    /// A column that is ignored is passed over.
    pub fn find(store: &Store, file: &File, names: &str) -> Self {
        let columns = names.split(' ').filter_map(|name| file.table.column(name));
        let used = columns.filter(|column| store.plan(file).assignment(column).role != Role::Ignored);
        Self(used.map(|column| column.coded(file.table.rows())).reduce(Coded::or))
    }

    /// Empty where the row has none.
    pub fn of(&self, row: usize) -> &str {
        self.0.as_ref().map_or("", |coded| coded.label(row))
    }
}

/// Where the dashboard's rows, v3 records and inductor's CSV files keep each fact.
pub struct SuiteColumns {
    pub benchmark: SettingColumns,
    pub model: SettingColumns,
    pub backend: SettingColumns,
    pub suite: SettingColumns,
    pub dtype: SettingColumns,
    pub mode: SettingColumns,
    pub device: SettingColumns,
    pub arch: SettingColumns,
    pub workflow: TextColumns,
    pub output: TextColumns,
    pub metric: TextColumns,
    pub accuracy: TextColumns,
}

impl SuiteColumns {
    pub fn find(store: &Store, file: &File) -> Self {
        let setting = |names| SettingColumns::find(store, file, names);
        let text = |names| TextColumns::find(store, file, names);
        Self {
            benchmark: setting("benchmark.name"),
            model: setting("model.name model name"),
            backend: setting("backend"),
            suite: setting("suite model.origins"),
            dtype: setting("dtype benchmark.dtype"),
            mode: setting("mode benchmark.mode"),
            device: setting("device dev benchmark.extra_info.device runners.0.name"),
            arch: setting("arch benchmark.extra_info.arch runners.0.type"),
            workflow: text("workflow_id id"),
            output: text("output benchmark.extra_info.output"),
            metric: text("metric.name metric"),
            accuracy: text("accuracy extra_info.benchmark_values metric.extra_info.benchmark_values"),
        }
    }
}
