/* The CSV and JSON of format version 1 are read as keybake(5) describes them. */
#include "base/json.h"
#include "support.h"

static double formula(size_t move, double n, size_t channel)
{
	if (move == 0)
		return channel ? n * n / 4 : 3 * n;
	return channel ? 400 - n * n : 120 - 2 * n;
}

static const char *frozen(const char *path)
{
	static char text[8192];
	FILE *file = fopen(path, "rb");
	ck_assert_msg(file, "cannot read %s", path);
	text[fread(text, 1, sizeof text - 1, file)] = '\0';
	fclose(file);
	return text;
}

TEST(the_frozen_csv_reads_back_whole)
{
	ck_assert(BAKE("-W", frozen("fixtures/v1/v1.csv")));
	ck_assert(table.motion.move_count == 2 && table.steps == 60 &&
	          rate_fps(table.motion.rate) == 25);
	ck_assert_str_eq(table.motion.moves[1].name, "fall");
	for (size_t m = 0; m < 2; m++)
		for (size_t n = 0; n <= table.motion.moves[m].steps; n++)
			for (size_t c = 0; c < 2; c++)
				ASSERT_EQUAL(table_played(&table, &table.motion.moves[m], n, c),
				             formula(m, (double)n, c));
}

static double item(const cJSON *array, size_t i)
{
	return cJSON_GetNumberValue(cJSON_GetArrayItem(array, (int)i));
}

static double member(const cJSON *object, const char *name)
{
	return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static double value_of(const cJSON *root, const cJSON *move, size_t frame, size_t c)
{
	const cJSON *row = cJSON_GetObjectItem(move, "rows")->child;
	double value = item(cJSON_GetObjectItem(move, "start"), c);
	if (str_same(cJSON_GetStringValue(cJSON_GetObjectItem(root, "encoding")), "delta")) {
		for (; frame--; row = row->next)
			value += item(row, c);
	} else {
		while (item(row->next, 0) < (double)frame)
			row = row->next;
		double u = ((double)frame - item(row, 0)) / (item(row->next, 0) - item(row, 0)),
		       a = item(row, 1 + 3 * c);
		value = a + u * (item(row->next, 1 + 3 * c) - a) +
		        u * (1 - u) * ((1 - u) * item(row, 3 + 3 * c) + u * item(row->next, 2 + 3 * c));
	}
	return ldexp(value, -(int)member(root, "frac_bits"));
}

static void assert_json_plays(const char *path, double tolerance)
{
	cJSON *root = cJSON_Parse(frozen(path));
	ck_assert(member(root, "keybake") == 1 && member(root, "fps_num") == 25 &&
	          member(root, "fps_den") == 1);
	for (size_t m = 0; m < 2; m++) {
		const cJSON *move = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "moves"), (int)m);
		ASSERT_EQUAL(member(move, "steps"), m ? 20 : 40);
		for (size_t n = 0; n <= (m ? 20U : 40U); n++)
			for (size_t c = 0; c < 2; c++)
				ASSERT_NEAR(value_of(root, move, n, c), formula(m, (double)n, c), tolerance);
	}
	cJSON_Delete(root);
}

TEST(the_frozen_json_plays_by_the_manual)
{
	assert_json_plays("fixtures/v1/v1.json", 0);
	assert_json_plays("fixtures/v1/v1_curve.json", 0.25 + 1.5 / 256);
}
