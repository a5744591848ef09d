include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

# Part of the command, and of neither library.
add_library(limn-export STATIC
  adapt.c base64.c binding.c description.c fragment.c host.c jpeg_copy.c own_main.c own_text.c
  page.c picture_data.c range_comment.c rules.c source.c uniform_list.c uniform_notes.c unused.c)
target_link_libraries(limn-export PUBLIC limn-front PkgConfig::LIMN_JANSSON PRIVATE ${import_libraries})

file(GLOB web_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/web
  ${PROJECT_SOURCE_DIR}/web/*.css ${PROJECT_SOURCE_DIR}/web/*.html ${PROJECT_SOURCE_DIR}/web/*.js)
limn_embed(limn-export web_files.inc ${PROJECT_SOURCE_DIR}/web ${web_files})
