#include "model/table.h"

#include "model/rig.h"

#include <float.h>

const char *const encoding_names[ENCODINGS] = {"delta", "absolute", "curve"};

const NumberType number_types[TYPES] = {
    [TYPE_FLOAT] = {"float", "float", 4, -(double)FLT_MAX, (double)FLT_MAX},
    [TYPE_INT8] = {"int8", "int8_t", 1, INT8_MIN, INT8_MAX},
    [TYPE_UINT8] = {"uint8", "uint8_t", 1, 0, UINT8_MAX},
    [TYPE_INT16] = {"int16", "int16_t", 2, INT16_MIN, INT16_MAX},
    [TYPE_UINT16] = {"uint16", "uint16_t", 2, 0, UINT16_MAX},
    [TYPE_INT32] = {"int32", "int32_t", 4, INT32_MIN, INT32_MAX},
};

TypeId narrowest_type(Range range, bool must_be_signed)
{
	TypeId type = TYPE_INT8;
	while (type < TYPES &&
	       (range.low < number_types[type].low || range.high > number_types[type].high ||
	        (must_be_signed && number_types[type].low == 0)))
		type++;
	return type;
}

int table_shown_decimals(const Table *table)
{
	if (table->type == TYPE_FLOAT)
		return table->decimals;
	return table->frac_bits < NUMBER_MAX_DECIMALS ? table->frac_bits : NUMBER_MAX_DECIMALS;
}

size_t table_row_bytes(const Table *table)
{
	if (table->encoding == ENCODE_CURVE)
		return table->curve.key_bytes;
	return table->motion.channel_count * number_types[table->type].bytes;
}

size_t table_move_bytes(const Table *table, size_t move)
{
	const TableMove *rows = &table->moves[move];
	size_t anchors = table->encoding == ENCODE_DELTA ? rows->stops : 0;
	return rows->rows * table_row_bytes(table) +
	       anchors * table->motion.channel_count * ANCHOR_BYTES;
}

size_t table_bytes(const Table *table)
{
	size_t moves = table->motion.move_count, bytes = moves > 1 ? (moves + 1) * INDEX_ROW_BYTES : 0;
	for (size_t m = 0; m < moves; m++)
		bytes += table_move_bytes(table, m);
	bytes += table->extra_count * sizeof *table->extras;
	return bytes + (table->motion.rig ? rig_bytes(table->motion.rig) : 0);
}
