add_executable(limn
  artwork_input.c atlas.c atlas_icons.c bake.c buffer_view.c character_set.c command.c destination.c
  embed_snippet.c export.c field_options.c film.c float_text.c format_option.c frag_file.c
  frame_options.c gif_disposal.c help.c input.c input_warnings.c kind_option.c layer_option.c
  length.c main.c messages.c mipmap_warning.c nan_warning.c numbers.c options.c output_name.c
  page_options.c page_start.c pass_name.c probe.c probe_json.c probe_text.c progress.c render.c
  replay.c shared_options.c sheet_answer.c sheet_report.c signals.c size_option.c standard_input.c
  stats.c timing.c trace.c trace_options.c uniform_value.c uniforms.c video.c view.c view_hint.c
  view_option.c)
# OpenEXR's flags name its C++ libraries too, which would slow every start.
target_link_options(limn PRIVATE LINKER:--as-needed)
target_link_libraries(limn PRIVATE limn-export limn-serve limn-front PkgConfig::LIMN_JANSSON)
set_target_properties(limn PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
