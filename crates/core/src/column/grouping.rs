//! Dense ids for the distinct combinations of several columns of codes.

use rustc_hash::FxHashMap;

/// Ids follow the order of the codes, the first column first. So they do not depend on the order of the rows.
#[derive(Clone)]
pub struct Grouping {
    keys: Vec<u32>,
    /// Every key is below this.
    bound: usize,
    is_dense: bool,
}

impl Grouping {
    pub fn new(rows: usize) -> Self {
        Self { keys: vec![0; rows], bound: rows.min(1), is_dense: true }
    }

    /// Splits the groups by a column whose codes are below `bound`.
    pub fn add(&mut self, codes: &[u32], bound: usize) {
        self.add_each(codes.iter().copied(), bound);
    }

    pub fn add_each(&mut self, codes: impl Iterator<Item = u32>, bound: usize) {
        // A table with a slot for every key beats hashing, as long as it is not much larger than the data.
        let most_slots = 2 * self.keys.len() as u64 + 1024;
        if self.bound as u64 * bound as u64 > most_slots {
            self.count();
        }
        if self.bound as u64 * bound as u64 <= most_slots {
            self.keys.iter_mut().zip(codes).for_each(|(key, code)| *key = *key * bound as u32 + code);
            (self.bound, self.is_dense) = (self.bound * bound, false);
            return;
        }
        let (mut known, mut pairs) = (FxHashMap::<u64, u32>::default(), Vec::new());
        for (key, code) in self.keys.iter_mut().zip(codes) {
            *key = *known.entry(u64::from(*key) << 32 | u64::from(code)).or_insert_with_key(|&pair| {
                pairs.push((pair, pairs.len() as u32));
                pairs.len() as u32 - 1
            });
        }
        crate::sort::pairs(&mut pairs);
        let mut ranks = vec![0; pairs.len()];
        pairs.iter().zip(0..).for_each(|(&(_, id), rank)| ranks[id as usize] = rank);
        self.renumber(&ranks, pairs.len());
    }

    /// The number of groups.
    pub fn count(&mut self) -> usize {
        if !self.is_dense {
            let mut ranks = vec![0; self.bound];
            self.keys.iter().for_each(|&key| ranks[key as usize] = 1);
            let mut count = 0;
            ranks.iter_mut().for_each(|rank| count += std::mem::replace(rank, count));
            self.renumber(&ranks, count as usize);
        }
        self.bound
    }

    fn renumber(&mut self, ranks: &[u32], count: usize) {
        self.keys.iter_mut().for_each(|key| *key = ranks[*key as usize]);
        (self.bound, self.is_dense) = (count, true);
    }

    /// The group of each row.
    pub fn ids(&mut self) -> &[u32] {
        self.count();
        &self.keys
    }

    /// The first row of each group.
    pub fn firsts(&mut self) -> Vec<u32> {
        let mut firsts = vec![0; self.count()];
        self.keys.iter().enumerate().rev().for_each(|(row, &id)| firsts[id as usize] = row as u32);
        firsts
    }

    pub fn buckets(&mut self) -> Buckets {
        let mut starts = vec![0u32; self.count() + 2];
        self.keys.iter().for_each(|&id| starts[id as usize + 2] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut members = vec![0; self.keys.len()];
        for (&id, row) in self.keys.iter().zip(0..) {
            let next = &mut starts[id as usize + 1];
            members[*next as usize] = row;
            *next += 1;
        }
        starts.pop();
        Buckets { starts, members }
    }
}

/// The rows of each group, ascending.
#[derive(Clone, Debug, Default)]
pub struct Buckets {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Buckets {
    pub fn count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    #[inline]
    pub fn get(&self, group: usize) -> &[u32] {
        &self.members[self.starts[group] as usize..self.starts[group + 1] as usize]
    }

    pub fn retain(&mut self, is_kept: impl Fn(u32) -> bool) {
        let mut kept = Self { starts: vec![0], members: Vec::new() };
        for members in self.iter() {
            kept.members.extend(members.iter().copied().filter(|&row| is_kept(row)));
            kept.starts.push(kept.members.len() as u32);
        }
        *self = kept;
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.count()).map(|group| self.get(group))
    }
}
