using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Deem.Tests
{
    /// <summary>
    /// Runs every public static method of each class whose name ends in Tests:
    /// Deem.Tests TOP_OF_THE_TREE [PART_OF_A_NAME]
    /// </summary>
    internal static class Program
    {
        public static int Main(string[] args)
        {
            Outside.Top = args[0];
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => args.Length < 2 || NameOf(test).Contains(args[1], StringComparison.Ordinal))
                .ToArray();
            int passed = tests.Count(Passes), failed = tests.Length - passed;
            Console.WriteLine($"{passed} passed, {failed} failed on {RuntimeInformation.FrameworkDescription}");
            return failed == 0 && passed > 0 ? 0 : 1;
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                ((Action)test.CreateDelegate(typeof(Action)))();
                return true;
            }
            catch (Exception exception)
            {
                Console.WriteLine($"FAIL {NameOf(test)}: {exception}");
                return false;
            }
        }
    }
}
