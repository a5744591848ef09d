// The viewer's server, on the loopback address alone. Its routes are for its own page:
//
//     GET  /           the page
//     GET  /revision   lm_revision
//     POST /export, /probe, /render, /trace
//                      what that command writes, for the options in the query and the textures in
//                      the body; or else its message, as plain text
//     POST /dxf, /sheet
//                      the same for trace, as a DXF and as lm_write_sheet_answer has it
//
// Every answer has the header Limn-Server, by which a page knows that another server has its port.
#pragma once

#include "serve/microhttpd.h"
#include "serve/revision.h"

typedef struct lm_server {
    limn_shader shader;
    const char *const *assignments; // the values of --set; ends with NULL, or is NULL
    int argc; // of the viewer's own command line, which each child reads again
    char **argv;
    const char *page;
    const char *identity; // from lm_server_identity
    int port;             // 0 for any free one; lm_server_start puts the real one here
    lm_mhd mhd;
} lm_server;

// Serves on other threads until the process ends. The struct must last that long.
bool lm_server_start(lm_server *server, limn_error *error);
