#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Deem.Interop
{
    /// <summary>A terminated copy of a string, for C. It lies outside the managed heap, and so is no garbage.</summary>
    internal readonly unsafe ref struct Utf8
    {
        public readonly byte* Bytes;
        public readonly nuint Length;

        private Utf8(string text)
        {
            int length = Encoding.UTF8.GetByteCount(text);
            Bytes = (byte*)Marshal.AllocHGlobal(length + 1);
            fixed (char* characters = text)
            {
                Length = (nuint)Encoding.UTF8.GetBytes(characters, text.Length, Bytes, length);
            }
            Bytes[Length] = 0;
        }

        /// <summary>Copies a string that C reads up to its terminator.</summary>
        public static Utf8 Of(string text, string parameter) =>
            Require.NotNull(text, parameter).Contains('\0')
                ? throw new ArgumentException("The text has a NUL character, at which deem would cut it.", parameter)
                : new Utf8(text);

        public static Utf8 OrNull(string? text, string parameter) => text is null ? default : Of(text, parameter);

        /// <summary>Copies a string that C is told the length of.</summary>
        public static Utf8 Counted(string text, string parameter) => new Utf8(Require.NotNull(text, parameter));

        public static string Decode(byte* text)
        {
            nuint length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Decode(text, length);
        }

        public static string Decode(byte* text, nuint length) => Encoding.UTF8.GetString(text, checked((int)length));

        public static string? DecodeOrNull(byte* text) => text == null ? null : Decode(text);

        public void Dispose() => Marshal.FreeHGlobal((IntPtr)Bytes);
    }
}
