/* What a layer's track depends on may be damaged, refused or in doubt. The evaluator knows what. */
#include "review/reviewer.h"

/* The subjects of one message, each named once. */
typedef struct {
	NameList names;
	Set members;
	Place place; /* of the first */
} Subjects;

/* One way in which properties depart from their source. */
typedef struct {
	const char *text;
	Subjects subjects;
} Difference;

typedef struct {
	Reviewer *reviewer;
	const Track *track;
	Subjects ignored; /* the expressions that the keys stand in for */
	const Outcome *first_refusal;
	Subjects chancy;    /* the layers that wiggle or the like */
	const char *chance; /* the first such function */
	Difference *differences;
	size_t difference_count;
} Vetting;

static void add_subject(const Vetting *vetting, Subjects *subjects, const void *subject,
                        const char *name)
{
	if (!subjects->names.count) {
		subjects->members.pairs.pool = vetting->reviewer->pool;
		subjects->place = track_place(vetting->track);
	}
	if (set_add(&subjects->members, subject))
		names_add(&subjects->names, name);
}

static bool refuse(const Vetting *vetting, const Need *need)
{
	Diag *diag = vetting->reviewer->diag;
	const char *fault = need_fault(diag, need, vetting->track->source);
	if (need->property->fault)
		return diag_error(diag, track_place(vetting->track), "%s", fault);
	return diag_error(
	    diag, track_place(vetting->track),
	    "%s.\nIn After Effects, convert that one property with Animation > Keyframe Assistant > "
	    "Convert Expression to Keyframes; or take its keys as they are:%s",
	    fault, diag_command(diag, "ignore-expressions", "--ignore-expressions=refused"));
}

static void add_difference(Vetting *vetting, const Need *need)
{
	Reviewer *reviewer = vetting->reviewer;
	size_t *number = map_slot(&reviewer->told, NULL, need->property->difference);
	if (!*number) {
		POOL_APPEND(reviewer->pool, vetting->differences, vetting->difference_count,
		            (Difference){.text = need->property->difference});
		*number = vetting->difference_count;
	}
	add_subject(vetting, &vetting->differences[*number - 1].subjects, need->property->original,
	            need_subject(reviewer->diag, need));
}

static bool vet_need(void *context, const Need *need)
{
	Vetting *vetting = context;
	Reviewer *reviewer = vetting->reviewer;
	Diag *diag = reviewer->diag;
	const Property *property = need->property;
	const Outcome *outcome = need->outcome ? need->outcome : &(Outcome){0};
	Place place = track_place(vetting->track);
	set_add(&reviewer->needed, property->original);
	if (outcome->is_spent)
		return true;
	if (property->fault ||
	    (outcome->refusal && evaluator_policy(reviewer->evaluator) == EXPRESSIONS_RUN))
		return refuse(vetting, need);
	if (property->difference)
		add_difference(vetting, need);
	if (property->doubt)
		note_doubt(reviewer, place, need_subject(diag, need), property->doubt);
	if (outcome->refusal) {
		add_subject(vetting, &vetting->ignored, property->original, need_subject(diag, need));
		if (!vetting->first_refusal)
			vetting->first_refusal = need->outcome;
		return true;
	}
	if (outcome->chance) {
		add_subject(vetting, &vetting->chancy, property->layer, property->layer->name);
		if (!vetting->chance)
			vetting->chance = outcome->chance;
	}
	if (outcome->left_out && map_add(&reviewer->told, NULL, outcome->left_out))
		diag_warn(
		    diag, place,
		    "the expression on %s carries on after it finds that %s.\nThe export may have left "
		    "that out: export with Hidden and Guides on, or use the saved project (.aep)",
		    need_subject(diag, need), outcome->left_out);
	if (outcome->doubt && map_add(&reviewer->told, NULL, outcome->doubt))
		diag_note(diag, place, "the expression on %s %s; compare the result with After Effects",
		          need_subject(diag, need), outcome->doubt);
	return true;
}

static void refuse_difference(const Reviewer *reviewer, const Difference *difference)
{
	const NameList *names = &difference->subjects.names;
	diag_differs(
	    reviewer->diag, difference->subjects.place, "%s%s %s", names->names[0],
	    names->count > 1 ? pool_printf(reviewer->pool, " (and of %zu more)", names->count - 1) : "",
	    difference->text);
}

static void note_expressions(const Vetting *vetting)
{
	Pool *pool = vetting->reviewer->pool;
	const NameList *ignored = &vetting->ignored.names;
	if (vetting->first_refusal)
		diag_note(vetting->reviewer->diag, vetting->ignored.place,
		          "keys stand in for the expression%s on %s.\n%s stops at line %zu: %s",
		          plural(ignored->count), phrases_text(pool, ignored),
		          ignored->count > 1 ? "The first" : "It", vetting->first_refusal->line,
		          vetting->first_refusal->refusal);
	if (vetting->chance)
		diag_note(vetting->reviewer->diag, vetting->chancy.place,
		          "%s, on %s, looks like After Effects' but has other random numbers; for the same "
		          "ones, convert the expression to keyframes",
		          vetting->chance, names_text(pool, &vetting->chancy.names, "'"));
}

static bool vet_probe(Vetting *vetting, Probe probe)
{
	Gauge *gauge = gauge_of(vetting->reviewer->evaluator, probe);
	gauge_glance(gauge);
	return gauge_visit(gauge, vet_need, vetting);
}

bool review_needs(Reviewer *reviewer)
{
	Vetting vetting = {.reviewer = reviewer};
	evaluator_start_round(reviewer->evaluator);
	for (size_t i = 0; i < reviewer->track_count; i++) {
		const Channel *channel = &reviewer->tracks[i];
		if (!channel->probe.instance)
			continue;
		vetting.track = channel->track;
		if (!vet_probe(&vetting, claimed_probe(channel)) || !vet_probe(&vetting, channel->probe))
			return false;
	}
	if (evaluator_spent(reviewer->evaluator))
		return diag_error(reviewer->diag, NOWHERE,
		                  "%s.\nTake fewer tracks or frames, or convert the slowest expressions to "
		                  "keyframes in After Effects",
		                  evaluator_spent(reviewer->evaluator));
	for (size_t i = 0; i < vetting.difference_count; i++)
		refuse_difference(reviewer, &vetting.differences[i]);
	note_expressions(&vetting);
	return true;
}
