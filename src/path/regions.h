// The steps that the functions which make paths share.
#pragma once

#include "path/edge.h"

// A NULL matrix is the identity.
bool lm_read_matrix(limn_matrix *ours, const limn_matrix *theirs, limn_error *error);

// The path of a welded border under a matrix.
limn_path *lm_path_of_mapped(const lm_edges *border, const limn_matrix *matrix, limn_error *error);
