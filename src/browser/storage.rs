//! Saved workspaces in IndexedDB. It can be full, emptied by the browser, or absent.

use crate::{
    session::Loaded,
    workspace::{Unsaved, Workspace, hash_key},
};
use idb::{Database, DatabaseEvent, Error, Factory, ObjectStore, ObjectStoreParams, Transaction, TransactionMode};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Blob;

/// The original bytes, by hash.
const FILES: &str = "files";
/// The JSON of each [`Workspace`], by its id.
const WORKSPACES: &str = "workspaces";

/// One transaction. It closes the database when dropped, so that it never holds up an upgrade in another tab.
struct Stores {
    files: ObjectStore,
    workspaces: ObjectStore,
    transaction: Option<Transaction>,
    database: Database,
}

impl Drop for Stores {
    fn drop(&mut self) {
        self.database.close();
    }
}

impl Stores {
    async fn open(mode: TransactionMode) -> Result<Self, Error> {
        let mut request = Factory::new()?.open("benchscope", Some(1))?;
        request.on_upgrade_needed(|event| {
            for name in [FILES, WORKSPACES] {
                event.database().and_then(|database| database.create_object_store(name, ObjectStoreParams::new())).ok();
            }
        });
        let database = request.await?;
        let transaction = database.transaction(&[FILES, WORKSPACES], mode)?;
        let (files, workspaces) = (transaction.object_store(FILES)?, transaction.object_store(WORKSPACES)?);
        Ok(Self { files, workspaces, transaction: Some(transaction), database })
    }

    /// `None` stands for a record from a newer release.
    async fn records(&self) -> Result<Vec<Option<Workspace>>, Error> {
        Ok(self.workspaces.get_all(None, None)?.await?.iter().map(parse).collect())
    }

    async fn hashes(&self) -> Result<Vec<String>, Error> {
        Ok(self.files.get_all_keys(None, None)?.await?.iter().filter_map(JsValue::as_string).collect())
    }

    async fn put(&self, workspace: &Workspace, files: &[Loaded<Blob>]) -> Result<(), Error> {
        self.workspaces
            .put(&serde_json::json!(workspace).to_string().into(), Some(&workspace.id.as_str().into()))?
            .await?;
        let stored = self.hashes().await?;
        for file in files.iter().filter(|file| !stored.contains(&hash_key(file.hash))) {
            // A plain blob is copied. A `File` might be kept as a reference to a path, whose contents can change.
            self.files
                .put(&file.input.blob.slice().map_err(Error::AddFailed)?.into(), Some(&hash_key(file.hash).into()))?
                .await?;
        }
        Ok(())
    }

    async fn delete_unused_files(&self) -> Result<(), Error> {
        // A record from a newer release may need files that this one cannot tell.
        let Some(workspaces) = self.records().await?.into_iter().collect::<Option<Vec<_>>>() else { return Ok(()) };
        for hash in self.hashes().await?.iter().filter(|hash| !workspaces.iter().any(|workspace| workspace.has(hash))) {
            self.files.delete(JsValue::from(hash))?.await?;
        }
        Ok(())
    }

    /// Commits, or undoes all of it. A database that opens and then takes no write is short of space.
    async fn finish(mut self, work: Result<(), Error>) -> Result<(), Unsaved> {
        let transaction = self.transaction.take().ok_or(Unsaved::Unavailable)?;
        if work.is_err() {
            transaction.abort().ok();
            return Err(Unsaved::Full);
        }
        if transaction.await.is_ok_and(|result| result.is_committed()) { Ok(()) } else { Err(Unsaved::Full) }
    }
}

fn parse(record: &JsValue) -> Option<Workspace> {
    Workspace::parse(&record.as_string()?)
}

pub async fn list() -> Result<Vec<Workspace>, Error> {
    Ok(Stores::open(TransactionMode::ReadOnly).await?.records().await?.into_iter().flatten().collect())
}

pub async fn files(hashes: &[String]) -> Result<Vec<Option<Blob>>, Error> {
    let (stores, mut blobs) = (Stores::open(TransactionMode::ReadOnly).await?, Vec::new());
    for hash in hashes {
        blobs.push(stores.files.get(JsValue::from(hash))?.await?.and_then(|blob| blob.dyn_into().ok()));
    }
    Ok(blobs)
}

pub async fn save(workspace: &Workspace, seen: Option<&Workspace>, files: &[Loaded<Blob>]) -> Result<(), Unsaved> {
    let stores = Stores::open(TransactionMode::ReadWrite).await.map_err(|_| Unsaved::Unavailable)?;
    let stored = async { stores.workspaces.get(JsValue::from(&workspace.id))?.await };
    let stored = stored.await.map_err(|_| Unsaved::Unavailable)?.as_ref().and_then(parse);
    let workspace = workspace.over(stored.as_ref(), seen)?;
    let mut work = stores.put(&workspace, files).await;
    if work.is_ok() && stored.is_some_and(|stored| stored.files != workspace.files) {
        work = stores.delete_unused_files().await;
    }
    stores.finish(work).await
}

pub async fn forget(id: &str) -> Result<(), Unsaved> {
    let stores = Stores::open(TransactionMode::ReadWrite).await.map_err(|_| Unsaved::Unavailable)?;
    let work = async {
        stores.workspaces.delete(JsValue::from(id))?.await?;
        stores.delete_unused_files().await
    };
    let work = work.await;
    stores.finish(work).await
}
