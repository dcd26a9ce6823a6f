/* wiggle, random and noise. Their numbers depend only on the layer, the property, seedRandom and
 * the time, so that an edit elsewhere leaves them alone. */
#include "scene/host/host.h"
#include "script/noise.h"

/* Nine in ten of gaussRandom's numbers lie in its range, which reaches this many standard
 * deviations to each side. */
#define GAUSS_DEVIATIONS 1.6448536269514722

enum { OCTAVE_STEPS = 8 };
enum { UNIFORM, GAUSSIAN };

static uint64_t mix_text(uint64_t seed, const char *text)
{
	for (; *text; text++)
		seed = noise_mix(seed, (uint64_t)*text);
	return noise_mix(seed, 0);
}

static uint64_t seed_of(Call *call, const char *function)
{
	const Property *property = call->own.property;
	const Composition *composition = own_composition(call);
	LaneState *lane = call->lane;
	if (!lane->seed) {
		uint64_t seed = mix_text(0, composition->title);
		seed = mix_text(seed, composition->paths[property->layer - composition->layers].name);
		seed = mix_text(seed, scene_property_name(call->evaluator->pool, property));
		lane->seed = noise_mix_number(seed, call->own.lane) | 1;
	}
	if (!lane->outcome->chance)
		lane->outcome->chance = function;
	return noise_mix_number(lane->seed, call->seed_offset);
}

void add_wiggle(const Query *query, double seconds, Value *numbers, int count)
{
	double amplitudes[SCRIPT_MAX_COMPONENTS];
	double frequency = number_argument(query, 0, 0);
	bool is_one_amplitude = script_to_vector(query->run, query->arguments[1], amplitudes) == 1;
	double octaves = number_argument(query, 2, 1);
	double multiplier = number_argument(query, 3, 0.5);
	script_charge(query->run, OCTAVE_STEPS * (size_t)max_of(1, min_of(octaves, NOISE_MAX_OCTAVES)));
	for (int c = 0; c < count; c++) {
		double amplitude = amplitudes[is_one_amplitude ? 0 : c];
		if (amplitude != 0)
			numbers->of[c] +=
			    amplitude * noise_wiggle(seed_of(query->call, query->name->text), (size_t)c,
			                             frequency, seconds, octaves, multiplier);
	}
}

/* Unless it is timeless, each frame has a stream of its own, so its numbers jump. */
static uint64_t *stream_of(ScriptRun *run, const char *function)
{
	Call *call = script_context(run);
	if (call->has_stream)
		return &call->stream;
	call->has_stream = true;
	call->stream = seed_of(call, function);
	if (!call->is_timeless) {
		const Composition *composition = own_composition(call);
		double frame = call->frame;
		if (composition->own_fps != composition->fps)
			frame = frame_snap(frame * composition->own_fps / composition->fps);
		call->stream = noise_mix_number(call->stream, floor(frame));
		mark_varying(call);
	}
	script_decide(run, call->stream);
	return &call->stream;
}

double host_random(ScriptRun *run)
{
	return noise_uniform(stream_of(run, "random"));
}

static double draw(const Query *query)
{
	uint64_t *stream = stream_of(query->run, query->name->text);
	if (query->name->variant == UNIFORM)
		return noise_uniform(stream);
	return 0.5 + noise_gaussian(stream) / (2 * GAUSS_DEVIATIONS);
}

/* random(), random(high) or random(low, high), where each may be an array. */
static ScriptValue draw_between(const Query *query)
{
	Value low = {0}, high = {{1}}, drawn = {0};
	size_t count = 1;
	if (has_argument(query, 1)) {
		size_t lows = script_to_vector(query->run, query->arguments[0], low.of);
		size_t highs = script_to_vector(query->run, query->arguments[1], high.of);
		count = lows > highs ? lows : highs;
	} else if (has_argument(query, 0)) {
		count = script_to_vector(query->run, query->arguments[0], high.of);
	}
	script_charge(query->run, OCTAVE_STEPS);
	for (size_t c = 0; c < count; c++)
		drawn.of[c] = low.of[c] + (high.of[c] - low.of[c]) * draw(query);
	return numbers_value(query->run, &drawn, (int)count);
}

/* As in After Effects, noise is one field for all layers. */
static ScriptValue noise_at(const Query *query)
{
	double point[SCRIPT_MAX_COMPONENTS];
	size_t count = script_to_vector(query->run, query->arguments[0], point);
	if (!count)
		script_throw(query->run, "noise needs %s", query->name->needed);
	seed_of(query->call, query->name->text);
	script_charge(query->run, OCTAVE_STEPS * count);
	return script_number(
	    noise_smooth(0, point, count < NOISE_MAX_INPUTS ? count : NOISE_MAX_INPUTS));
}

/* seedRandom(offset = 0, timeless = false) */
static ScriptValue seed_random(const Query *query)
{
	Call *call = query->call;
	call->seed_offset = floor(number_argument(query, 0, 0));
	call->is_timeless = has_argument(query, 1) && script_to_truth(query->run, query->arguments[1]);
	call->has_stream = false;
	script_decide(query->run, bits_of(call->seed_offset));
	return (ScriptValue){0};
}

const Name chance_names[] = {
    {"seedRandom", OF(LAYER), METHOD, .answer = seed_random},
    {"random", OF(LAYER), METHOD, draw_between, .variant = UNIFORM},
    {"gaussRandom", OF(LAYER), METHOD, draw_between, .variant = GAUSSIAN},
    {"noise", OF(LAYER), NEEDS(1, "a number or an array"), .answer = noise_at},
    {0},
};
