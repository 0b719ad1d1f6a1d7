-- Whether the last items of two siblings can be a frequent pair, which is far cheaper to ask than their bitmaps.
get_bit((SELECT is_likely FROM $pair_filter), ((((head.id::BIGINT * (head.id - 1)) >> 1) + other.id) % $buckets)::INTEGER) = 1
