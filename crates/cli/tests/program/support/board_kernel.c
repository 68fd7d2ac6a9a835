// Runs a command, and changes its DRM calls and their answers to those of another board's kernel.
// The program makes those calls without the C library, so they are caught with ptrace.
//
//   kernel amlogic COMMAND...      the first connector is a composite jack, whose state is unknown
//   kernel beaglebone COMMAND...   no plane takes XRGB8888
//   kernel before-5.8 COMMAND...   a user may neither drop nor take the device
//   kernel small-memory COMMAND... no buffer is wider than 1280

#include <drm.h>
#include <drm_fourcc.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *board;
static int memory;

#define IS(name) (!strcmp(board, name))
#define READ(value, place) (pread(memory, &(value), sizeof(value), place) == sizeof(value))
#define WRITE(value, place) (void)!pwrite(memory, &(value), sizeof(value), place)

// The error with which that kernel refuses a call, or 0.
static int refusal(unsigned request, off_t argument) {
    struct drm_mode_fb_cmd2 framebuffer;
    struct drm_mode_create_dumb buffer;
    if (IS("before-5.8") && (request == DRM_IOCTL_SET_MASTER || request == DRM_IOCTL_DROP_MASTER)) return EACCES;
    if (IS("beaglebone") && request == DRM_IOCTL_MODE_ADDFB) return EINVAL;
    if (IS("beaglebone") && request == DRM_IOCTL_MODE_ADDFB2 && READ(framebuffer, argument))
        return framebuffer.pixel_format == DRM_FORMAT_XRGB8888 ? EINVAL : 0;
    if (IS("small-memory") && request == DRM_IOCTL_MODE_CREATE_DUMB && READ(buffer, argument))
        return buffer.width > 1280 ? ENOMEM : 0;
    return 0;
}

static void change_answer(unsigned request, off_t argument) {
    struct drm_mode_get_connector connector;
    struct drm_mode_get_plane plane;
    if (IS("amlogic") && request == DRM_IOCTL_MODE_GETCONNECTOR && READ(connector, argument) && connector.connector_type_id == 1) {
        const int UNKNOWN = 3;
        connector.connector_type = DRM_MODE_CONNECTOR_Composite;
        connector.connection = UNKNOWN;
        WRITE(connector, argument);
    }
    if (IS("beaglebone") && request == DRM_IOCTL_MODE_GETPLANE && READ(plane, argument) && plane.format_type_ptr)
        for (unsigned index = 0, format, other = DRM_FORMAT_BGR888; index < plane.count_format_types; index++) {
            off_t place = plane.format_type_ptr + index * sizeof format;
            if (READ(format, place) && format == DRM_FORMAT_XRGB8888) WRITE(other, place);
        }
}

int main(int count, char **arguments) {
    board = arguments[1];
    pid_t child = fork();
    if (!child) {
        ptrace(PTRACE_TRACEME, 0, 0, 0);
        execvp(arguments[2], arguments + 2);
        return 127;
    }
    int status, pending = 0, is_inside = 0, error = 0;
    char name[32];
    waitpid(child, &status, 0);
    ptrace(PTRACE_SETOPTIONS, child, 0, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
    snprintf(name, sizeof name, "/proc/%d/mem", child);
    memory = open(name, O_RDWR);
    while (ptrace(PTRACE_SYSCALL, child, 0, pending), waitpid(child, &status, 0), WIFSTOPPED(status)) {
        pending = WSTOPSIG(status) == (SIGTRAP | 0x80) ? 0 : WSTOPSIG(status);
        if (pending) continue;
        struct user_regs_struct registers;
        ptrace(PTRACE_GETREGS, child, 0, &registers);
        int is_ioctl = registers.orig_rax == SYS_ioctl;
        if ((is_inside ^= 1)) {
            // No call has this number, so the kernel does nothing.
            if ((error = is_ioctl ? refusal(registers.rsi, registers.rdx) : 0)) registers.orig_rax = -1;
        } else if (error) {
            registers.rax = -error;
        } else if (is_ioctl && !registers.rax) {
            change_answer(registers.rsi, registers.rdx);
        }
        ptrace(PTRACE_SETREGS, child, 0, &registers);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
