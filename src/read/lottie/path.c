#include "read/lottie/path.h"

/* Tangents that are left out are zeros. */
static bool read_part(const cJSON *list, VertexPart part, const Path *path)
{
	const cJSON *pair = list ? list->child : NULL;
	for (size_t i = 0; pair && i < path->count; i++, pair = pair->next) {
		const cJSON *x = pair->child;
		if (!json_is_number(x) || !json_is_number(x->next))
			return false;
		path->vertices[i].of[part][0] = x->valuedouble;
		path->vertices[i].of[part][1] = x->next->valuedouble;
	}
	return true;
}

bool lottie_path_value(PathReading *reading, const cJSON *json, double *place)
{
	static const char *const members[VERTEX_PARTS] = {"v", "i", "o"};
	/* A key has its outline in a list of one. */
	if (json && cJSON_IsArray(json))
		json = json->child;
	const cJSON *points = json_member(json, members[VERTEX_POINT]);
	if (!cJSON_IsArray(points))
		return false;
	size_t count = (size_t)cJSON_GetArraySize(points);
	Path path = {POOL_NEW(reading->pool, Vertex, count), count,
	             json_member(json, "c") ? json_flag(json, "c") : reading->is_closed};
	for (VertexPart part = 0; part < VERTEX_PARTS; part++)
		if (!read_part(json_member(json, members[part]), part, &path))
			return false;
	*place = (double)paths_add(reading->pool, &reading->paths, path);
	return true;
}
