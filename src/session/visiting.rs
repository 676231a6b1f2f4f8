//! Follows an address to its workspace. A link that brings other data opens alone, and leaves the open one untouched.

use super::{
    files::{Files, Input, MOST_NAMED},
    host::Host,
    identity::{Identity, SharedIdentity},
    state::Session,
    view::CurrentView,
};
use crate::workspace::{Workspace, hash_key};
use benchscope_report::link::{Link, NamedFile};

impl<H: Host> Session<H> {
    /// `id` is the workspace of this entry in the tab's history. A link that was typed or pasted has none.
    pub fn visit(&'static self, fragment: &str, id: Option<String>) {
        let link = Link::parse(fragment).0;
        if id.as_ref().map_or_else(|| self.shows(&link), |id| *id == self.identity().borrow().id) {
            self.follow(fragment);
            // The page writes data into every link, at its end.
            if self.files().is_empty() && fragment.starts_with("v=") && !link.has_data() {
                self.host.notify("This link has a view but no data, so it may have been cut short. Ask for it again, or drop the files here.".into());
            }
            return;
        }
        self.enter(fragment, id, async move {
            match link.pack {
                Some(pack) => self.host.unpack(pack).await,
                None => self.named_files(&link.files).await,
            }
        });
    }

    /// Opens the workspace with this id if there is one, and else a new one with `files`.
    pub fn enter(
        &'static self,
        fragment: &str,
        id: Option<String>,
        files: impl Future<Output = Vec<Input<H::Blob>>> + 'static,
    ) {
        self.leave();
        let link = self.follow(fragment);
        self.identity().borrow_mut().pack = link.pack;
        let ticket = self.ticket();
        self.open(async move {
            let Some((identity, inputs)) = self.find(id).await else { return files.await };
            if !self.has_left(ticket) {
                self.identity.replace(identity);
                self.list_recent();
            }
            inputs
        });
        self.host.fetch(&link.data);
    }

    /// Whether a link is only another view of the open data.
    fn shows(&self, link: &Link) -> bool {
        let here = self.lasting_link();
        let has_same_files =
            link.files.len() == here.files.len() && link.files.iter().all(|file| here.files.contains(file));
        !link.has_data() || (link.pack.is_none() && link.data == here.data && has_same_files)
    }

    /// Saves the open workspace, and puts an empty one in its place.
    pub(super) fn leave(&'static self) {
        self.save();
        if !self.files().is_empty() || self.turn.try_lock().is_none() || self.host.engine_has_stopped() {
            self.host.replace_engine();
        }
        self.cancel();
        self.visits.set(self.visits.get() + 1);
        self.identity.replace(Identity::new(self.host.new_id()));
        self.files.replace(Files::default());
        self.view.replace(CurrentView::default());
        self.withdraw_undo();
        self.list_recent();
    }

    async fn find(&self, id: Option<String>) -> Option<(SharedIdentity, Vec<Input<H::Blob>>)> {
        let id = id?;
        let _turn = self.storage_turn.lock().await;
        if let Some(draft) = self.drafts.borrow().iter().find(|draft| draft.identity.borrow().id == id) {
            draft.identity.borrow_mut().unopened.clone_from(&draft.workspace.files);
            return Some((draft.identity.clone(), draft.files.iter().map(|file| file.input.clone()).collect()));
        }
        let workspace = self.host.workspaces().await.into_iter().find(|workspace| workspace.id == id)?;
        let inputs = self.files_of(&workspace).await;
        if inputs.len() < workspace.files.len() {
            self.host.alert("The browser has dropped files of this workspace. Drop them again.".into());
        }
        Some((Identity::of(workspace), inputs))
    }

    async fn files_of(&self, workspace: &Workspace) -> Vec<Input<H::Blob>> {
        self.stored_inputs(workspace.files.iter().map(|file| (file.name.as_str(), file.hash.clone()))).await
    }

    async fn stored_inputs(&self, files: impl Iterator<Item = (&str, String)>) -> Vec<Input<H::Blob>> {
        let (names, hashes): (Vec<&str>, Vec<String>) = files.unzip();
        let blobs = self.host.stored_files(&hashes).await;
        names.into_iter().zip(blobs).filter_map(|(name, blob)| Some(Input::new(name, blob?))).collect()
    }

    /// Those of a link's files that storage has.
    async fn named_files(&self, named: &[NamedFile]) -> Vec<Input<H::Blob>> {
        if named.is_empty() {
            return Vec::new();
        }
        let _turn = self.storage_turn.lock().await;
        // A link names only so many files. The smallest workspace that has them all has the rest too.
        if named.len() >= MOST_NAMED {
            let workspaces = self.host.workspaces().await;
            let whole =
                workspaces.iter().filter(|workspace| named.iter().all(|file| workspace.has(&hash_key(file.hash))));
            if let Some(workspace) = whole.min_by_key(|workspace| workspace.files.len()) {
                return self.files_of(workspace).await;
            }
        }
        self.stored_inputs(named.iter().map(|file| (file.name.as_str(), hash_key(file.hash)))).await
    }
}
