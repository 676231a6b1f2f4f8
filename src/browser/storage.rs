//! Saved workspaces in IndexedDB. It is a cache: it can be full, emptied or absent, and a load never waits for it.

use super::files::Input;
use crate::workspace::{MOST_SAVED, Workspace};
use benchscope_core::sort::Sort;
use idb::{Database, DatabaseEvent, Error, Factory, ObjectStoreParams, TransactionMode};
use wasm_bindgen::{JsCast, JsValue};

/// The original bytes, by hash.
const FILES: &str = "files";
/// The JSON of each [`Workspace`], by its id.
const WORKSPACES: &str = "workspaces";

/// Closes when dropped, so that it never holds up an upgrade in another tab.
struct Open(Database);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.close();
    }
}

async fn open() -> Result<Open, Error> {
    let mut request = Factory::new()?.open("benchscope", Some(1))?;
    request.on_upgrade_needed(|event| {
        for name in [FILES, WORKSPACES] {
            event.database().and_then(|database| database.create_object_store(name, ObjectStoreParams::new())).ok();
        }
    });
    request.await.map(Open)
}

fn newest_first(records: &[JsValue]) -> Vec<Workspace> {
    let mut workspaces: Vec<Workspace> =
        records.iter().filter_map(|record| Workspace::parse(&record.as_string()?)).collect();
    workspaces.order_by_number(|workspace| -workspace.saved);
    workspaces
}

pub async fn list() -> Result<Vec<Workspace>, Error> {
    let database = open().await?;
    Ok(newest_first(
        &database
            .0
            .transaction(&[WORKSPACES], TransactionMode::ReadOnly)?
            .object_store(WORKSPACES)?
            .get_all(None, None)?
            .await?,
    ))
}

/// `None` if a file is gone.
pub async fn files(workspace: &Workspace) -> Option<Vec<Input>> {
    let (database, mut inputs) = (open().await.ok()?, Vec::new());
    let store = database.0.transaction(&[FILES], TransactionMode::ReadOnly).ok()?.object_store(FILES).ok()?;
    for file in &workspace.files {
        inputs.push(Input::new(
            &file.name,
            store.get(JsValue::from(&file.hash)).ok()?.await.ok()??.dyn_into::<web_sys::Blob>().ok()?,
        ));
    }
    Some(inputs)
}

/// Saves one workspace with its files, forgets another, or both. Files that no workspace has any more go too.
pub async fn update(saved: Option<(&Workspace, &[Input])>, forgotten: Option<&str>) -> Result<(), Error> {
    let database = open().await?;
    let transaction = database.0.transaction(&[FILES, WORKSPACES], TransactionMode::ReadWrite)?;
    let (files, workspaces) = (transaction.object_store(FILES)?, transaction.object_store(WORKSPACES)?);
    let stored: Vec<String> = files.get_all_keys(None, None)?.await?.iter().filter_map(JsValue::as_string).collect();
    if let Some(id) = forgotten {
        workspaces.delete(JsValue::from(id))?.await?;
    }
    if let Some((workspace, inputs)) = saved {
        for (file, input) in workspace.files.iter().zip(inputs).filter(|(file, _)| !stored.contains(&file.hash)) {
            // A plain blob is copied. A `File` might be kept as a reference to a path, whose contents can change.
            files.put(&input.blob.slice().map_err(Error::AddFailed)?.into(), Some(&file.hash.as_str().into()))?.await?;
        }
        workspaces.put(&serde_json::json!(workspace).to_string().into(), Some(&workspace.id().into()))?.await?;
    }
    let records = workspaces.get_all(None, None)?.await?;
    let all = newest_first(&records);
    for old in all.iter().skip(MOST_SAVED) {
        workspaces.delete(JsValue::from(old.id()))?.await?;
    }
    // A record from a newer release may need files that this one cannot tell.
    for hash in stored
        .iter()
        .filter(|hash| all.len() == records.len() && !all.iter().take(MOST_SAVED).any(|workspace| workspace.has(hash)))
    {
        files.delete(JsValue::from(hash))?.await?;
    }
    if transaction.await?.is_committed() { Ok(()) } else { Err(Error::TransactionCommitError(JsValue::NULL)) }
}
