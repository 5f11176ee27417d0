// Stands in for Vulkan's loader, and loses the device whenever a file appears, as a driver's reset does.

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEVICE_LOST = -4 };
typedef void *(*Lookup)(void *, const char *);

static Lookup find_for_device;
static int (*submit)(void *, unsigned, const void *, unsigned long);

static int submit_or_fail(void *queue, unsigned count, const void *work, unsigned long fence) {
    return unlink(getenv("GPU_RESET_FILE")) == 0 ? DEVICE_LOST : submit(queue, count, work, fence);
}

static void *find_with_failures(void *device, const char *name) {
    void *found = find_for_device(device, name);
    if (strcmp(name, "vkQueueSubmit") != 0) return found;
    submit = found;
    return submit_or_fail;
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    Lookup find = dlsym(dlopen(getenv("VULKAN_LOADER"), RTLD_NOW), "vkGetInstanceProcAddr");
    if (strcmp(name, "vkGetDeviceProcAddr") != 0) return find(instance, name);
    find_for_device = find(instance, name);
    return find_with_failures;
}
