#include "bake/baker.h"
#include "bake/rig/rig.h"

bool bake_moves(Pool *pool, const Selections *selections, const BakeOptions *options,
                Evaluator *evaluator, Motion *motion, Diag *diag)
{
	Baker baker = {pool, diag, options, evaluator, motion};
	if (!cut_moves(&baker, selections))
		return false;
	sample_moves(&baker);
	if (!place_events(&baker))
		return false;
	if (selections->rig)
		return bake_rig(&baker, selections->rig);
	return edit_points(&baker) && edit_mappings(&baker) && edit_loops(&baker) &&
	       edit_settings(&baker) && add_heading(&baker);
}
