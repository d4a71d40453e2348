using System;
using System.Diagnostics;
using System.IO;

namespace Deem.Tests
{
    /// <summary>The files and programs that the tests use.</summary>
    internal static class Outside
    {
        public static string Top { get; set; } = "";

        public static string Deem =>
            Environment.GetEnvironmentVariable("DEEM") ?? throw new CheckException("Set DEEM to the deem command.");

        public static string InTree(string path) => Path.Combine(Top, path);

        /// <summary>Runs a program that must succeed, and returns what it printed.</summary>
        public static string Run(string program, string arguments)
        {
            using Process process = Process.Start(
                new ProcessStartInfo(program, arguments) { UseShellExecute = false, RedirectStandardOutput = true });
            string printed = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Check.That(process.ExitCode == 0, $"{program} {arguments} to succeed: {printed}");
            return printed;
        }
    }

    internal sealed class TemporaryFolder : IDisposable
    {
        private readonly string _path = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());

        public TemporaryFolder() => Directory.CreateDirectory(_path);

        public string this[string name] => Path.Combine(_path, name);

        public string Write(string name, string text)
        {
            File.WriteAllText(this[name], text);
            return this[name];
        }

        public void Dispose() => Directory.Delete(_path, recursive: true);
    }
}
