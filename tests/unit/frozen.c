/* The CSV and JSON of every format version are read as keybake(5) describes them. */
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

TEST(the_frozen_json_has_its_looks)
{
	cJSON *root = cJSON_Parse(frozen("fixtures/v4/v4_looks.json"));
	const cJSON *shadow = cJSON_GetObjectItem(root, "layers")->child, *legs = shadow->next;
	ck_assert(member(root, "width") == 320 && member(shadow, "colour") == 0x336699);
	ASSERT_EQUAL(item(cJSON_GetObjectItem(shadow, "bounds"), 2), 40);
	ck_assert_str_eq(cJSON_GetObjectItem(legs, "blend")->valuestring, "add");
	const cJSON *run = cJSON_GetArrayItem(cJSON_GetObjectItem(legs, "frames"), 1);
	const cJSON *image = cJSON_GetArrayItem(cJSON_GetObjectItem(legs, "images"), (int)item(run, 2));
	ck_assert_str_eq(image->valuestring, "art/run_2.png");
	cJSON_Delete(root);
}

TEST(the_frozen_csv_of_version_2_gives_its_events_back)
{
	GIVES("-W --events -s position:y", frozen("fixtures/v2/v2.csv"),
	      "0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24; 24, 26, 28, 30, 32, 34, 36, 38, 40");
	const Move *fall = &table.motion.moves[1];
	ck_assert(fall->event_count == 2 && fall->events[1].frame == 8);
	ck_assert_str_eq(table.motion.event_names[fall->events[1].id], "hit");
}

/* A part is its rest, or its rest plus a unit times a channel. */
static double part_of(const cJSON *root, const char *name, size_t frame)
{
	const cJSON *part = cJSON_GetObjectItem(cJSON_GetObjectItem(root, "layers")->child->next, name);
	const cJSON *move = cJSON_GetObjectItem(root, "moves")->child;
	return item(part, 0) + (part->child->next
	                            ? item(part, 2) * value_of(root, move, frame, (size_t)item(part, 1))
	                            : 0);
}

TEST(the_frozen_json_of_a_rig_plays_by_the_manual)
{
	cJSON *root = cJSON_Parse(frozen("fixtures/v2/v2_rig.json"));
	const cJSON *walk = cJSON_GetObjectItem(root, "moves")->child;
	ASSERT_EQUAL(member(root, "keybake"), 2);
	ASSERT_EQUAL(item(cJSON_GetObjectItem(walk, "jumps")->child, 0), 4);
	ASSERT_EQUAL(member(cJSON_GetObjectItem(walk, "events")->child->next, "frame"), 4);
	for (size_t n = 0; n <= 12; n++) {
		ASSERT_NEAR(part_of(root, "x", n), n < 5 ? 700 : 100, 1e-4);
		ASSERT_NEAR(part_of(root, "turn", n), -70.0 * (double)n, 1e-4);
		ASSERT_NEAR(part_of(root, "scale_x", n), -2, 1e-9);
		ASSERT_NEAR(part_of(root, "opacity", n), n >= 3, 1e-6);
	}
	cJSON_Delete(root);
}
