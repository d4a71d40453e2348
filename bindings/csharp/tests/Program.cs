// Runs every public static method of each class whose name ends in Tests: Deem.Tests TOP_OF_THE_TREE [PART_OF_A_NAME]
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Deem.Tests;

Outside.Top = args[0];
int passed = 0, failed = 0;
Type[] types = typeof(Check).Assembly.GetTypes();
foreach (Type type in types.Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal)))
{
    foreach (MethodInfo test in type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    {
        string name = $"{type.Name}.{test.Name}";
        if (args.Length > 1 && !name.Contains(args[1], StringComparison.Ordinal))
        {
            continue;
        }
        try
        {
            ((Action)test.CreateDelegate(typeof(Action)))();
            passed++;
        }
        catch (Exception exception)
        {
            Console.WriteLine($"FAIL {name}: {exception}");
            failed++;
        }
    }
}
Console.WriteLine($"{passed} passed, {failed} failed on {RuntimeInformation.FrameworkDescription}");
return failed == 0 && passed > 0 ? 0 : 1;
