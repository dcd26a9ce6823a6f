/* wiggle, random and noise. Their numbers depend only on the layer, the property, seedRandom and
 * the time, so that an edit elsewhere leaves them alone. */
#include "scene/host/host.h"
#include "script/noise.h"

/* Nine in ten of gaussRandom's numbers lie in its range, so half of that is this many deviations.
 */
#define GAUSS_DEVIATIONS 1.6448536269514722

enum { OCTAVE_STEPS = 8 };

static uint64_t mix_text(uint64_t seed, const char *text)
{
	for (; *text; text++)
		seed = noise_mix(seed, (uint64_t)*text);
	return noise_mix(seed, 0);
}

static uint64_t seed_of(Call *call, Name function)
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
		lane->outcome->chance = host_names[function];
	return noise_mix_number(lane->seed, call->seed_offset);
}

void add_wiggle(ScriptRun *run, Arguments arguments, double seconds, Value *numbers, int count)
{
	double amplitudes[SCRIPT_MAX_COMPONENTS];
	if (!has_argument(arguments, 0) || !has_argument(arguments, 1))
		script_throw(run, "wiggle needs a frequency and an amplitude");
	double frequency = number_argument(run, arguments, 0, 0);
	bool is_one_amplitude = script_to_vector(run, arguments.values[1], amplitudes) == 1;
	double octaves = number_argument(run, arguments, 2, 1);
	double multiplier = number_argument(run, arguments, 3, 0.5);
	script_charge(run, OCTAVE_STEPS * (size_t)max_of(1, min_of(octaves, NOISE_MAX_OCTAVES)));
	for (int c = 0; c < count; c++) {
		double amplitude = amplitudes[is_one_amplitude ? 0 : c];
		if (amplitude != 0)
			numbers->of[c] += amplitude * noise_wiggle(seed_of(call_of(run), N_WIGGLE), (size_t)c,
			                                           frequency, seconds, octaves, multiplier);
	}
}

/* Unless it is timeless, each frame has a stream of its own, so its numbers jump. */
static uint64_t *stream_of(ScriptRun *run, Name function)
{
	Call *call = call_of(run);
	if (call->has_stream)
		return &call->stream;
	call->has_stream = true;
	call->stream = seed_of(call, function);
	if (!call->is_timeless) {
		call->stream = noise_mix_number(call->stream, floor(call->frame));
		mark_varying(call);
	}
	script_decide(run, call->stream);
	return &call->stream;
}

double host_random(ScriptRun *run)
{
	return noise_uniform(stream_of(run, N_RANDOM));
}

static double draw(ScriptRun *run, Name function)
{
	uint64_t *stream = stream_of(run, function);
	return function == N_RANDOM ? noise_uniform(stream)
	                            : 0.5 + noise_gaussian(stream) / (2 * GAUSS_DEVIATIONS);
}

/* random(), random(high) or random(low, high), where each may be an array. */
static ScriptValue draw_between(ScriptRun *run, Name function, Arguments arguments)
{
	Value low = {0}, high = {{1}}, drawn = {0};
	size_t count = 1;
	if (has_argument(arguments, 1)) {
		size_t lows = script_to_vector(run, arguments.values[0], low.of);
		size_t highs = script_to_vector(run, arguments.values[1], high.of);
		count = lows > highs ? lows : highs;
	} else if (has_argument(arguments, 0)) {
		count = script_to_vector(run, arguments.values[0], high.of);
	}
	script_charge(run, OCTAVE_STEPS);
	for (size_t c = 0; c < count; c++)
		drawn.of[c] = low.of[c] + (high.of[c] - low.of[c]) * draw(run, function);
	return numbers_value(run, &drawn, (int)count);
}

/* As in After Effects, noise is one field for all layers. */
static double noise_at(ScriptRun *run, Arguments arguments)
{
	double point[SCRIPT_MAX_COMPONENTS];
	size_t count =
	    has_argument(arguments, 0) ? script_to_vector(run, arguments.values[0], point) : 0;
	if (!count)
		script_throw(run, "noise needs a number or an array");
	seed_of(call_of(run), N_NOISE);
	script_charge(run, OCTAVE_STEPS * count);
	return noise_smooth(0, point, count < NOISE_MAX_INPUTS ? count : NOISE_MAX_INPUTS);
}

ScriptValue chance_call(ScriptRun *run, Name name, Arguments arguments)
{
	Call *call = call_of(run);
	if (name == N_NOISE)
		return script_number(noise_at(run, arguments));
	if (name != N_SEED_RANDOM)
		return draw_between(run, name, arguments);
	call->seed_offset = floor(number_argument(run, arguments, 0, 0));
	call->is_timeless = has_argument(arguments, 1) && script_to_truth(run, arguments.values[1]);
	call->has_stream = false;
	script_decide(run, bits_of(call->seed_offset));
	return (ScriptValue){0};
}
