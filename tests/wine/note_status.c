/* Runs the rest of its command line, and writes that program's exit status to the file that STATUS_FILE names.
 *
 * The status of `wine` itself cannot be trusted. Once a program has ended, Wine gives its Linux process at most a second
 * to go, and then kills it. Unloading Mesa on a busy machine can take longer than that. */
#include <shlwapi.h>
#include <stdio.h>
#include <windows.h>

int main(void) {
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION program;
  DWORD status;
  WCHAR *command = PathGetArgsW(GetCommandLineW());
  if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &program)) {
    fprintf(stderr, "cannot start the program: error %lu\n", GetLastError());
    return 1;
  }
  WaitForSingleObject(program.hProcess, INFINITE);
  GetExitCodeProcess(program.hProcess, &status);

  FILE *file = _wfopen(_wgetenv(L"STATUS_FILE"), L"w");
  if (file == NULL) return 1;
  fprintf(file, "%lu", status);
  return fclose(file);
}
