//! `table.sort`. It is not stable, and mods sort players by scores that tie, so equal elements
//! must end where they do in SRB2: it is a quicksort on the median of the ends and the middle,
//! with the pivot parked next to the last element.

use super::tables::list;
use crate::lua::call::call_for_one;
use crate::lua::error::{Result, fail};
use crate::lua::syntax::Order;
use crate::lua::value::{TableId, Value, Values};
use crate::lua::{Host, operators};

pub(super) fn sort(host: &mut dyn Host) -> Result<Values> {
    let lua = host.lua();
    let (table, length) = list(lua)?;
    let order = if lua.argument(1).is_nil() { None } else { Some(lua.function_argument(1)?) };
    let mut sorter = Sorter { host, table, order };
    let mut unsorted = vec![(1, i64::from(length))];
    while let Some((low, high)) = unsorted.pop() {
        if let Some(pivot) = sorter.split(low, high)? {
            // The shorter side is sorted first.
            let (below, above) = ((low, pivot - 1), (pivot + 1, high));
            unsorted.extend(if pivot - low < high - pivot {
                [above, below]
            } else {
                [below, above]
            });
        }
    }
    Ok(Values::new())
}

struct Sorter<'a> {
    host: &'a mut dyn Host,
    table: TableId,
    order: Option<Value>,
}

impl Sorter<'_> {
    /// Partitions a range and returns the pivot's place. Up to three elements are simply sorted.
    fn split(&mut self, low: i64, high: i64) -> Result<Option<i64>> {
        let (count, middle) = (high - low + 1, low.midpoint(high));
        if count >= 2 {
            self.put_in_order(low, high)?;
        }
        if count >= 3 && !self.put_in_order(low, middle)? {
            self.put_in_order(middle, high)?;
        }
        if count < 4 {
            return Ok(None);
        }
        let pivot = high - 1;
        self.swap(middle, pivot);
        let (mut left, mut right) = (low, pivot);
        loop {
            left = self.first_of(left + 1..=high + 1, |it, place| it.is_before(place, pivot))?;
            right =
                self.first_of((low - 1..right).rev(), |it, place| it.is_before(pivot, place))?;
            if right < left {
                self.swap(pivot, left);
                return Ok(Some(left));
            }
            self.swap(left, right);
        }
    }

    /// The first of `places` that is not `skipped`. Any true order has one.
    fn first_of(
        &mut self,
        places: impl Iterator<Item = i64>,
        skipped: impl Fn(&mut Self, i64) -> Result<bool>,
    ) -> Result<i64> {
        for place in places {
            if !skipped(self, place)? {
                return Ok(place);
            }
        }
        fail("invalid order function for sorting")
    }

    /// Says whether the two had to be swapped.
    fn put_in_order(&mut self, first: i64, second: i64) -> Result<bool> {
        let is_reversed = self.is_before(second, first)?;
        if is_reversed {
            self.swap(first, second);
        }
        Ok(is_reversed)
    }

    fn elements(&mut self, places: [i64; 2]) -> [Value; 2] {
        places.map(|place| self.host.lua().heap[self.table].get((place as i32).into()))
    }

    fn is_before(&mut self, a: i64, b: i64) -> Result<bool> {
        self.host.lua().heap.spend(1)?;
        let pair = self.elements([a, b]);
        match self.order {
            Some(order) => Ok(call_for_one(self.host, order, &pair)?.is_true()),
            None => operators::ordered(self.host, Order::Less, pair),
        }
    }

    fn swap(&mut self, a: i64, b: i64) {
        for (place, value) in [a, b].into_iter().zip(self.elements([b, a])) {
            self.host.lua().heap.set(self.table, (place as i32).into(), value);
        }
    }
}
