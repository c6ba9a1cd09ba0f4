//! Tables. Mods depend on the order of `pairs` without knowing it, so for number and string keys
//! every entry lands where it does in SRB2.
//!
//! The keys from 1 up are in an array, as long as over half of it is used. The rest are in a
//! scatter table with Brent's variation: a key has a *home* node, keys with one home are chained
//! through spare nodes, and a key that is away from home makes way for one that belongs there.

use super::value::{TableId, Value, Variant};

const END_OF_CHAIN: u32 = u32::MAX;
const NODES_PER_STEP: u32 = 8;

#[derive(Clone, Copy, Hash)]
struct Node {
    /// It stays when the value is set to nil, so that `next` can go on from it.
    key: Value,
    value: Value,
    next: u32,
}

impl Node {
    const UNUSED: Self = Self { key: Value::NIL, value: Value::NIL, next: END_OF_CHAIN };
}

/// An entry's *position* counts through the array, and then through the nodes.
#[derive(Clone, Default, Hash)]
pub struct Table {
    array: Box<[Value]>,
    /// None, or a power of two.
    nodes: Box<[Node]>,
    /// Spare nodes are taken from the top down. None is left from here up.
    spare_below: u32,
    /// No earlier position has a value, so emptying a table with `next` takes linear time.
    first_used: u32,
    /// The most nodes that a look-up may have to pass.
    longest_chain: u32,
    pub metatable: Option<TableId>,
}

impl Table {
    pub(super) fn with_room(array: usize, nodes: usize) -> Self {
        let mut table = Self::default();
        table.resize(array, nodes);
        table
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.array) + size_of_val(&*self.nodes)
    }

    /// The steps that a look-up counts as: none, unless many keys have the same home.
    #[inline]
    pub(super) fn search_steps(&self) -> u64 {
        (self.longest_chain / NODES_PER_STEP).into()
    }

    #[inline]
    pub fn get(&self, key: Value) -> Value {
        match self.array.get(array_index(key)) {
            Some(&value) => value,
            None => self.node_of(key).map_or(Value::NIL, |node| self.nodes[node].value),
        }
    }

    /// The value of `key`, if it has one.
    #[inline]
    pub(super) fn existing(&mut self, key: Value) -> Option<&mut Value> {
        let position = self.position_of(key)?;
        Some(self.value_at(position)).filter(|value| !value.is_nil())
    }

    /// Stores a value, unless the table has to be rebuilt to take a new key. `key` is not nil.
    pub(super) fn try_set(&mut self, key: Value, value: Value) -> bool {
        let Some(position) = self.position_of(key).or_else(|| self.claim_node(key)) else {
            return false;
        };
        self.first_used = self.first_used.min(position as u32);
        *self.value_at(position) = value;
        true
    }

    /// Rebuilds the table at the size that fits its entries and one more key.
    pub(super) fn make_room_for(&mut self, key: Value) {
        // How many of the keys are over 2^(n-1) and at most 2^n.
        let mut by_magnitude = [0_usize; 27];
        let mut count = 0;
        for key in self.entries().map(|(key, _)| key).chain([key]) {
            let magnitude = usize::BITS - array_index(key).leading_zeros();
            if let Some(keys) = by_magnitude.get_mut(magnitude as usize) {
                *keys += 1;
            }
            count += 1;
        }
        let (mut array, mut in_array, mut so_far) = (0, 0, 0);
        for (magnitude, keys) in by_magnitude.into_iter().enumerate() {
            so_far += keys;
            if keys > 0 && so_far > (1 << magnitude) / 2 {
                (array, in_array) = (1 << magnitude, so_far);
            }
        }
        self.resize(array, count - in_array);
    }

    /// Makes the array hold at least the keys up to `length`, and says whether it had to grow.
    pub(super) fn reserve_array(&mut self, length: usize) -> bool {
        let grows = length > self.array.len();
        if grows {
            self.resize(length, self.nodes.len());
        }
        grows
    }

    fn resize(&mut self, array_length: usize, nodes: usize) {
        let mut array = Vec::from(std::mem::take(&mut self.array));
        let left_over = array.split_off(array_length.min(array.len()));
        array.reserve_exact(array_length - array.len());
        array.resize(array_length, Value::NIL);
        self.array = array.into();

        let nodes = if nodes == 0 { 0 } else { nodes.next_power_of_two() };
        let old_nodes = std::mem::replace(&mut self.nodes, vec![Node::UNUSED; nodes].into());
        (self.spare_below, self.first_used, self.longest_chain) = (nodes as u32, 0, 0);

        let from_array = (array_length as i32 + 1..).map(Value::from).zip(left_over);
        let from_nodes = old_nodes.iter().rev().map(|node| (node.key, node.value));
        for (key, value) in from_array.chain(from_nodes).filter(|(_, value)| !value.is_nil()) {
            let fits = self.try_set(key, value);
            debug_assert!(fits);
        }
    }

    #[inline]
    fn home_of(&self, key: Value) -> usize {
        let mask = self.nodes.len().wrapping_sub(1);
        if key.as_string().is_some() {
            return key.extra() as usize & mask;
        }
        match key.variant() {
            Variant::Boolean(truth) => usize::from(truth) & mask,
            _ => (key.identity() % (mask as u32 | 1)) as usize,
        }
    }

    #[inline]
    fn node_of(&self, key: Value) -> Option<usize> {
        let mut index = self.home_of(key);
        loop {
            let node = self.nodes.get(index)?;
            if node.key == key {
                return Some(index);
            }
            index = node.next as usize;
        }
    }

    #[inline]
    fn position_of(&self, key: Value) -> Option<usize> {
        match array_index(key) {
            index if index < self.array.len() => Some(index),
            _ => Some(self.array.len() + self.node_of(key)?),
        }
    }

    #[inline]
    fn value_at(&mut self, position: usize) -> &mut Value {
        match position.checked_sub(self.array.len()) {
            Some(node) => &mut self.nodes[node].value,
            None => &mut self.array[position],
        }
    }

    /// Gives a new key a node, and returns its position.
    fn claim_node(&mut self, key: Value) -> Option<usize> {
        let mut place = self.home_of(key);
        let occupant = *self.nodes.get(place)?;
        if !occupant.value.is_nil() {
            let unused = |node: &Node| node.key.is_nil();
            let spare = self.nodes[..self.spare_below as usize].iter().rposition(unused)?;
            self.spare_below = spare as u32;
            let mut link = self.home_of(occupant.key);
            if link == place {
                self.nodes[spare].next = occupant.next;
                self.nodes[place].next = spare as u32;
                self.longest_chain = self.longest_chain.max(self.chain_length(place));
                place = spare;
            } else {
                while self.nodes[link].next as usize != place {
                    link = self.nodes[link].next as usize;
                }
                self.nodes[link].next = spare as u32;
                (self.nodes[spare], self.nodes[place]) = (occupant, Node::UNUSED);
                self.first_used = self.first_used.min((self.array.len() + spare) as u32);
            }
        }
        self.nodes[place].key = key;
        Some(self.array.len() + place)
    }

    fn chain_length(&self, home: usize) -> u32 {
        let next = |node: &&Node| self.nodes.get(node.next as usize);
        std::iter::successors(self.nodes.get(home), next).count() as u32
    }

    /// The entry after `key`, or the first if that is nil. It is an error if the table has no
    /// such key. The number is how many empty positions were passed.
    #[inline]
    pub(super) fn next(&mut self, key: Value) -> Option<(Option<(Value, Value)>, usize)> {
        let start =
            if key.is_nil() { self.first_used as usize } else { self.position_of(key)? + 1 };
        let (mut position, length) = (start, self.array.len());
        let entry = loop {
            let (key, value) = match position.checked_sub(length).map(|it| self.nodes.get(it)) {
                None => (Value::from(position as i32 + 1), self.array[position]),
                Some(Some(node)) => (node.key, node.value),
                Some(None) => break None,
            };
            if !value.is_nil() {
                break Some((key, value));
            }
            position += 1;
        };
        if key.is_nil() {
            self.first_used = position as u32;
        }
        Some((entry, position - start))
    }

    /// Every key with its value, in the order of `pairs`.
    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        let array = (1..).map(Value::from).zip(self.array.iter().copied());
        let nodes = self.nodes.iter().map(|node| (node.key, node.value));
        array.chain(nodes).filter(|(_, value)| !value.is_nil())
    }

    /// The values from key 1 up to the first nil.
    pub fn sequence(&self) -> impl Iterator<Item = Value> {
        (1..).map(|key: i32| self.get(key.into())).take_while(|value| !value.is_nil())
    }

    /// `#`: a key that has a value, or 0, where the next has none. It is found by bisection.
    pub fn length(&self) -> i32 {
        let has = |key: i64| i32::try_from(key).is_ok_and(|key| !self.get(key.into()).is_nil());
        let (mut present, mut absent) = (0, self.array.len() as i64);
        if absent == 0 || has(absent) {
            (present, absent) = (absent, absent + 1);
            while has(absent) {
                (present, absent) = (absent, absent * 2);
            }
        }
        while absent - present > 1 {
            let middle = present.midpoint(absent);
            if has(middle) { present = middle } else { absent = middle }
        }
        present as i32
    }

    /// Removes the entries that have a dead key or value, and forgets the dead keys.
    pub(super) fn purge(&mut self, is_dead: impl Fn(Value) -> bool) {
        for value in self.array.iter_mut().filter(|value| is_dead(**value)) {
            *value = Value::NIL;
        }
        for node in &mut self.nodes {
            if is_dead(node.key) {
                (node.key, node.value) = (Value::DEAD_KEY, Value::NIL);
            } else if is_dead(node.value) {
                node.value = Value::NIL;
            }
        }
    }

    /// The keys that it still holds of entries that have been removed.
    pub(super) fn removed_keys(&self) -> impl Iterator<Item = Value> {
        let emptied = self.nodes.iter().filter(|node| node.value.is_nil());
        emptied.map(|node| node.key).filter(|key| !key.is_nil())
    }
}

/// Where a key would be in an array. For any but a positive number, that is past every array.
#[inline]
fn array_index(key: Value) -> usize {
    key.as_number().map_or(usize::MAX, |number| (number as u32).wrapping_sub(1) as usize)
}
