using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;

namespace Deem.Tests
{
    /// <summary>The binding agrees with C, and the manual with the programs that are run.</summary>
    internal static class AgreementTests
    {
        public static void The_scene_gives_the_hash_of_C()
        {
            using var scene = new Scene();
            scene.Play();
            Check.Equal(File.ReadAllText(Outside.InTree("tests/bindings/scene.hash")).Trim(), $"{scene.Hash}");
        }

        public static void The_library_has_the_version_of_the_package() =>
            Check.Equal(typeof(Reasoner).Assembly.GetName().Version!.ToString(3), Reasoner.Version);

        public static void Every_struct_and_enum_is_laid_out_as_in_the_headers()
        {
            var claims = new StringBuilder("#include <deem/deem.h>\n");
            Type[] structs = typeof(Reasoner).Assembly.GetTypes()
                .Where(type => type.Name.StartsWith("deem_", StringComparison.Ordinal)).ToArray();
            Check.That(structs.Length > 15, "the binding's structs to be found");
            foreach (Type type in structs)
            {
                Claim($"sizeof({type.Name}) == {Marshal.SizeOf(type)}");
                foreach (FieldInfo field in type.GetFields())
                {
                    Claim($"offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}");
                }
            }
            ClaimValues(typeof(Status), "DEEM");
            ClaimValues(typeof(Reason), "DEEM_REASON");
            ClaimValues(typeof(BoardType), "DEEM_TYPE");
            ClaimValues(typeof(NameKind), "DEEM_NAME");
            ClaimValues(typeof(Verdict), "DEEM_VERDICT");
            ClaimValues(typeof(ReadingKind), "DEEM_READING");
            ClaimValues(typeof(ErrorCode), "DEEM_ERROR");
            using var folder = new TemporaryFolder();
            string path = folder.Write("claims.c", claims.Replace("DEEM_ERROR_NONE", "DEEM_OK").ToString());
            Outside.Run("cc", $"-fsyntax-only -I \"{Outside.InTree("include")}\" \"{path}\"");

            void Claim(string claim) => claims.Append($"_Static_assert({claim}, \"\");\n");

            void ClaimValues(Type type, string prefix)
            {
                foreach (object value in Enum.GetValues(type))
                {
                    Claim($"{prefix}{Regex.Replace($"{value}", "[A-Z]", "_$0").ToUpperInvariant()} == {(int)value}");
                }
            }
        }

        public static void Every_method_that_C_calls_is_static_and_marked_for_IL2CPP()
        {
            Type thunk = typeof(Reasoner).Assembly.GetType("Deem.Interop.Thunk")!;
            foreach (Type type in thunk.Assembly.GetTypes().Where(type => !type.ContainsGenericParameters))
            {
                System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            }
            var thunks = (System.Collections.Generic.List<Delegate>)thunk
                .GetField("KeptAlive", BindingFlags.NonPublic | BindingFlags.Static)!.GetValue(null)!;
            Check.That(thunks.Count > 25, "the binding's thunks to be found");
            foreach (Delegate each in thunks)
            {
                Check.That(each.Method.IsStatic && each.Method.CustomAttributes.Any(mark =>
                    mark.AttributeType.Name == "MonoPInvokeCallbackAttribute" &&
                    Equals(mark.ConstructorArguments[0].Value, each.GetType())), $"a mark on {each.Method}");
            }
        }

        public static void The_quick_start_shows_only_code_that_is_run()
        {
            string[] files = { "example/Program.cs", "example/expected.txt", "unity/Samples/Sentry/Sentry.cs" };
            string run = Flatten(string.Concat(files.Select(file => Read($"bindings/csharp/{file}"))));
            MatchCollection blocks = Regex.Matches(Read("docs/csharp.md"), "(?s)```(?:csharp|text)\n(.*?)```");
            Check.That(blocks.Count >= 3, "the page's code to be found");
            foreach (Match block in blocks)
            {
                Check.Contains(Flatten(block.Groups[1].Value), run);
            }

            static string Read(string path) => File.ReadAllText(Outside.InTree(path));
            static string Flatten(string text) => Regex.Replace(text, @"\s+", " ").Trim();
        }
    }
}
