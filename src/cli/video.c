// Encoding video by piping raw frames to ffmpeg. It gets the output as an open descriptor, so it
// never sees the file's name and cannot take it for an option, a protocol or a pattern.
#include "cli/video.h"

#include "cli/gif_disposal.h"
#include "cli/messages.h"
#include "cli/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    OUTPUT_DESCRIPTOR = 3,
    MAX_ARGUMENTS = 64,
    SHOWN_LOG_BYTES = 1200,
    LEAST_OPAQUE_ALPHA = 128
};
#define TO_FILE "file:/dev/fd/3" // ffmpeg can seek in it
#define TO_STREAM "pipe:3"
#define WHOLE_GIF_FRAMES "-gifflags 0 "

// Without full_chroma_inp, the last column of an odd width takes colour from beyond its row.
#define TO_BT709 \
    "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp"
// Without these tags, players assume different colour matrices.
// From version 7.1, ffmpeg takes tags from the frames, and ignores -color_primaries and -color_trc.
#define BT709_TAGS \
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

struct lm_video_format {
    const char *name;
    bool needs_even_sides;
    double max_rate;
    const char *filters, *arguments;   // the arguments are separated by spaces
    const char *for_file, *for_stream; // further arguments, each with a space after it
};

static const lm_video_format formats[] = {
    // H.264 has no alpha, so the picture goes over black.
    {"mp4", true, INFINITY, "premultiply=inplace=1," TO_BT709 ",format=yuv420p," BT709_TAGS,
     "-c:v libx264 -crf 18 -f mp4", "-movflags +faststart ",
     "-movflags +frag_keyframe+empty_moov "},
    {"webm", false, INFINITY, TO_BT709 ",format=yuva420p," BT709_TAGS,
     "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm", "", ""},
    // One palette for the whole film would hold every frame in memory. Browsers slow a GIF whose
    // frames last under 0.02 s to ten frames a second.
    {"gif", false, 50,
     "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:"
     "bayer_scale=4",
     "-f gif", "", ""},
};

const lm_video_format *lm_video_format_of(const char *name) {
    for (size_t i = 0; i < LM_COUNT(formats); i++)
        if (strcmp(name, formats[i].name) == 0) return &formats[i];
    return NULL;
}

double lm_video_max_rate(const lm_video_format *format) { return format->max_rate; }

// Every word comes from the table above or is a number, so none holds a space.
static void write_command(char *line, size_t capacity, const lm_video *video) {
    const lm_video_format *format = video->format;
    lm_size size = video->size;
    bool is_stream = video->file->is_direct;
    char padding[128] = "";
    int right = size.width % 2, bottom = size.height % 2;
    if (format->needs_even_sides && (right || bottom)) {
        lm_warn(".%s needs even sides, so the edge is repeated to make %dx%d", format->name,
                size.width + right, size.height + bottom);
        (void)snprintf(padding, sizeof padding,
                       "format=gbrap,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,",
                       right, bottom, right, bottom);
    }
    (void)snprintf(line, capacity,
                   "ffmpeg -nostdin -loglevel error -f rawvideo -pixel_format rgba "
                   "-video_size %dx%d -framerate %.17g -i pipe:0 -vf %s%s %s %s%s-y %s",
                   size.width, size.height, video->rate, padding, format->filters,
                   format->arguments, is_stream ? format->for_stream : format->for_file,
                   video->has_whole_frames ? WHOLE_GIF_FRAMES : "",
                   is_stream ? TO_STREAM : TO_FILE);
}

// Returns 0, or the number of the error.
static int spawn(lm_video *video, char *line, int frames) {
    char *arguments[MAX_ARGUMENTS + 1] = {0};
    for (int i = 0; line && i < MAX_ARGUMENTS; i++) arguments[i] = strsep(&line, " ");
    const int sources[] = {
        [STDIN_FILENO] = frames,
        [STDOUT_FILENO] = video->log,
        [STDERR_FILENO] = video->log,
        [OUTPUT_DESCRIPTOR] = video->is_gif ? video->spool.descriptor : video->file->descriptor,
    };
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) return failure;
    for (int i = 0; !failure && i <= OUTPUT_DESCRIPTOR; i++)
        failure = posix_spawn_file_actions_adddup2(&actions, sources[i], i);
    if (!failure)
        failure = posix_spawnp(&video->encoder, "ffmpeg", &actions, NULL, arguments, environ);
    (void)posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static int connect_and_spawn(lm_video *video, char *line) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return errno;
    video->frames = ends[1];
    video->log = memfd_create("ffmpeg log", MFD_CLOEXEC);
    int failure = video->log < 0 ? errno : spawn(video, line, ends[0]);
    (void)close(ends[0]);
    if (failure) {
        video->encoder = 0;
        (void)close(video->frames);
        if (video->log >= 0) (void)close(video->log);
    }
    return failure;
}

static bool start_encoder(lm_video *video, limn_error *error) {
    char line[1024];
    write_command(line, sizeof line, video);
    int failure = connect_and_spawn(video, line);
    if (failure == ENOENT)
        return lm_fail(error, LIMN_ERROR_FILE,
                       "writing '%s' needs ffmpeg, which is not on the PATH; install it (apt "
                       "install ffmpeg), or write PNG files with -o frame-%%04d.png",
                       video->file->path);
    if (failure)
        return lm_fail(error, LIMN_ERROR_FILE, "cannot start ffmpeg: %s", strerror(failure));
    lm_kill_on_signal(video->encoder);
    (void)signal(SIGPIPE, SIG_IGN); // an encoder that quits early must be reported
    lm_widen_pipe(video->frames);
    return true;
}

bool lm_video_start(lm_video *video, const lm_video_format *format, lm_output_file *file,
                    lm_size size, double rate, limn_error *error) {
    if (rate > format->max_rate) {
        rate = format->max_rate;
        lm_warn(".%s plays at most %g frames a second, so it will run slow; use --fps %g",
                format->name, rate, rate);
    }
    *video = (lm_video){.format = format,
                        .file = file,
                        .size = size,
                        .rate = rate,
                        .is_gif = strcmp(format->name, "gif") == 0};
    return (!video->is_gif || lm_spool_open(&video->spool, file, error)) &&
           start_encoder(video, error);
}

// Ends the encoder's input, and returns its status as waitpid gives it.
static int wait_for_encoder(lm_video *video, char log[SHOWN_LOG_BYTES]) {
    (void)close(video->frames);
    int status = 0;
    while (waitpid(video->encoder, &status, 0) < 0 && errno == EINTR) continue;
    lm_kill_on_signal(video->encoder = 0);
    ssize_t length = pread(video->log, log, SHOWN_LOG_BYTES - 1, 0);
    while (length > 0 && log[length - 1] == '\n') length--;
    log[length > 0 ? length : 0] = '\0';
    (void)close(video->log);
    return status;
}

static bool is_empty(const lm_output_file *file) {
    struct stat status;
    return !file->is_direct && fstat(file->descriptor, &status) == 0 && status.st_size == 0;
}

// When a pipe's reader leaves, limn ends as it does for any other format.
static void end_if_unread(const lm_output_file *file) {
    struct pollfd output = {.fd = file->descriptor};
    if (poll(&output, 1, 0) != 1) return;
    (void)signal(SIGPIPE, SIG_DFL);
    (void)raise(SIGPIPE);
}

static bool conclude(lm_video *video, bool took_every_frame, limn_error *error) {
    char log[SHOWN_LOG_BYTES], cause[64];
    int status = wait_for_encoder(video, log);
    // Some versions exit with 0 after a full disk, but print one of these errors.
    bool complained = strstr(log, "Error writing trailer") || strstr(log, "Error closing file");
    if (WIFSIGNALED(status))
        (void)snprintf(cause, sizeof cause, "%s", strsignal(WTERMSIG(status)));
    else if (status != 0)
        (void)snprintf(cause, sizeof cause, "exit status %d", WEXITSTATUS(status));
    else if (!took_every_frame || complained || is_empty(video->file))
        (void)snprintf(cause, sizeof cause, "it stopped early");
    else
        return true;
    end_if_unread(video->file);
    return lm_fail(error, LIMN_ERROR_FILE, "ffmpeg failed to write '%s' (%s)%s%s",
                   video->file->path, cause, log[0] ? ":\n" : "", log);
}

bool lm_video_write(lm_video *video, const uint8_t *bytes, size_t count, limn_error *error) {
    for (size_t i = 3; video->is_gif && !video->has_clear_pixels && i < count; i += 4)
        video->has_clear_pixels = bytes[i] < LEAST_OPAQUE_ALPHA;
    return lm_write_all(video->frames, bytes, count) || conclude(video, false, error);
}

static bool mend_gif(lm_video *video, limn_error *error) {
    int descriptor = fcntl(video->spool.descriptor, F_DUPFD_CLOEXEC, 0);
    FILE *gif = descriptor < 0 ? NULL : fdopen(descriptor, "r+b");
    if (gif) errno = 0;
    bool ok = gif && fseeko(gif, 0, SEEK_SET) == 0 && lm_clear_before_transparent_frames(gif);
    if (gif) ok = fclose(gif) == 0 && ok;
    if (!gif && descriptor >= 0) (void)close(descriptor);
    return ok ||
           lm_fail(error, LIMN_ERROR_FILE, "cannot finish the GIF '%s': %s", video->file->path,
                   errno ? strerror(errno) : "ffmpeg wrote only a part of it");
}

bool lm_video_finish(lm_video *video, limn_error *error) {
    if (!conclude(video, true, error)) return false;
    (void)signal(SIGPIPE, SIG_DFL);
    return (!video->has_whole_frames || mend_gif(video, error)) &&
           lm_spool_deliver(&video->spool, error);
}

static void stop_encoder(lm_video *video) {
    if (!video->encoder) return;
    char log[SHOWN_LOG_BYTES];
    (void)kill(video->encoder, SIGKILL);
    (void)wait_for_encoder(video, log);
}

bool lm_video_restart(lm_video *video, limn_error *error) {
    stop_encoder(video);
    video->has_whole_frames = true;
    return lm_spool_empty(&video->spool, error) && start_encoder(video, error);
}

void lm_video_abandon(lm_video *video) {
    stop_encoder(video);
    lm_spool_close(&video->spool);
}
