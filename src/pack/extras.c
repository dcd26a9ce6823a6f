/* The words that hold a table's jumps and events. keybake.h describes them. */
#include "pack/packer.h"

#include <string.h>

enum { JUMP_LIST, EVENT_LIST, LISTS, WORD_BITS = 32 };

/* Adds words of zeros, and returns the index of the first. */
static uint32_t add_words(Packer *packer, size_t count)
{
	Table *table = packer->table;
	size_t index = table->extra_count ? table->extra_count : LISTS;
	while (table->extra_count < index + count)
		POOL_APPEND(packer->pool, table->extras, table->extra_count, 0);
	return (uint32_t)index;
}

/* NULL if the channel never jumps. */
static uint32_t *jump_bits(Packer *packer, size_t c, size_t words)
{
	const Motion *motion = &packer->table->motion;
	uint32_t *bits = NULL;
	size_t before = 0;
	for (const Move *move = motion->moves; move < motion->moves + motion->move_count;
	     before += move++->steps) {
		for (size_t n = 0; move->jumps[c] && n < move->steps; n++) {
			move->jumps[c][n] &= move->samples[c][n] != move->samples[c][n + 1];
			if (!move->jumps[c][n])
				continue;
			bits = bits ? bits : POOL_NEW(packer->pool, uint32_t, words);
			bits[(before + n) / WORD_BITS] |= (uint32_t)1 << (before + n) % WORD_BITS;
		}
	}
	return bits;
}

/* Channels that jump together, as a point's x and y do, share their bits. */
static void pack_jumps(Packer *packer)
{
	Table *table = packer->table;
	size_t channels = table->motion.channel_count,
	       words = (table->steps + WORD_BITS - 1) / WORD_BITS;
	uint32_t list = 0;
	for (size_t c = 0; c < channels; c++) {
		const uint32_t *bits = jump_bits(packer, c, words);
		if (!bits)
			continue;
		list = list ? list : add_words(packer, channels);
		size_t index = list + channels;
		while (index < table->extra_count &&
		       memcmp(table->extras + index, bits, words * sizeof *bits) != 0)
			index += words;
		if (index == table->extra_count) {
			add_words(packer, words);
			memcpy(table->extras + index, bits, words * sizeof *bits);
		}
		table->extras[JUMP_LIST] = list;
		table->extras[list + c] = (uint32_t)index;
	}
}

static void pack_events(Packer *packer)
{
	Table *table = packer->table;
	const Motion *motion = &table->motion;
	uint32_t list = add_words(packer, motion->move_count + 1);
	table->extras[EVENT_LIST] = list;
	table->extras[list] = (uint32_t)table->extra_count;
	for (size_t m = 0; m < motion->move_count; m++) {
		const Move *move = &motion->moves[m];
		for (size_t e = 0; e < move->event_count; e++) {
			uint32_t index = add_words(packer, 2);
			table->extras[index] = (uint32_t)move->events[e].frame;
			table->extras[index + 1] = (uint32_t)move->events[e].id;
		}
		table->extras[list + m + 1] = (uint32_t)table->extra_count;
	}
}

void pack_extras(Packer *packer)
{
	pack_jumps(packer);
	if (packer->table->motion.event_name_count)
		pack_events(packer);
}
