// Answering a request in a child process, so that a shader cannot crash or block the server.
#pragma once

#include "serve/request.h"

#define LM_REQUEST_FLAG "--answer-request"

// Runs "limn LM_REQUEST_FLAG DESCRIPTOR ARGV...", and returns a file in memory that holds its
// output. On failure it returns -1, and the error has what the child printed. The child is killed
// if the socket `client` closes.
int lm_run_child(const lm_request *request, int argc, char **argv, int client, limn_error *error);
